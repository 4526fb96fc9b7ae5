/// Decodes runs of records on all cores, and hands the records over in order.
///
/// The caller's thread reads and parses, and decodes too whenever it would otherwise wait. Each thread has its own
/// session and each run its own window, so the threads share nothing that changes.
final class ParallelPump<Record: Sendable>: Pump<Record> {
    /// A run on its way to a thread, and what came of it.
    private final class Job {
        var input: RunSource.Records?
        var records: [Record] = []
        /// Each repair with the number of records that came before it.
        var repairs: [(position: Int, repair: Repair)] = []
        var failure: (any Error)?

        func run(session: inout Session, read: StreamRequest<Record>.Read, until stop: StopSignal? = nil) {
            decodeRecords(session: session, read: read, until: stop)
            // A record may have stored its decoder, which the caller's thread can use from now on.
            Session.renewIfShared(&session)
        }

        @inline(never)
        private func decodeRecords(session: Session, read: StreamRequest<Record>.Read, until stop: StopSignal?) {
            guard let input = input.take() else { return }
            var cursor = RecordCursor(input, session: session)
            records.reserveCapacity(input.run.count)
            session.heldRepairs = []
            defer { session.heldRepairs = nil }
            while failure == nil, stop?.isRaised != true, let node = cursor.next() {
                let position = records.count
                do {
                    if let record = try read(node) { records.append(record) }
                } catch {
                    failure = error
                }
                guard session.hasListener, let held = session.heldRepairs, !held.isEmpty else { continue }
                repairs += held.map { (position, $0) }
                session.heldRepairs = []
            }
        }
    }

    /// Each job holds a chunk's text, events and records, so the memory is bounded by this, not by the machine.
    private static var maxThreads: Int { 8 }

    private let decoder: StreamDecoder
    private let read: StreamRequest<Record>.Read
    private var ownSession: Session
    private var source: RunSource?
    private var queue: WorkQueue<Job>? = WorkQueue(workers: [])
    private var maxJobs: Int = 1
    private var mayStartThreads: Bool = true
    @exclusivity(unchecked) private var job: Job = Job()
    @exclusivity(unchecked) private var position: Int = 0
    @exclusivity(unchecked) private var reportedRepairs: Int = 0

    init(_ decoder: StreamDecoder, _ request: StreamRequest<Record>, source: () throws -> any ByteInput) throws {
        try decoder.validate()
        self.decoder = decoder
        self.read = request.read
        self.ownSession = decoder.makeSession()
        func open() throws -> any ByteInput {
            let input = try source()
            // Without reading ahead there would be work for one thread only.
            input.riskBlocking()
            return input
        }
        // This thread is the parser's already.
        self.source = try RunSource(request, source: open, options: decoder.withoutParseAhead.readingOptions)
    }

    override func produce() throws -> Record? {
        while true {
            while reportedRepairs < job.repairs.count, job.repairs[reportedRepairs].position <= position {
                decoder.onRepair?(job.repairs[reportedRepairs].repair)
                reportedRepairs += 1
            }
            if position < job.records.count {
                position += 1
                return job.records[position - 1]
            }
            guard job.failure == nil, let finished = nextJob() else {
                (source, queue) = (nil, nil)
                return try job.failure.map { throw $0 }
            }
            (job, position, reportedRepairs) = (finished, 0, 0)
        }
    }

    private func nextJob() -> Job? {
        startThreadsIfWorthwhile()
        while let source, let queue, queue.count < maxJobs {
            let job = Job()
            // Records that are on their way are not held up by waiting for more.
            source.reader.waitsForInput = queue.count == 0
            do {
                job.input = try source.next().map {
                    RunSource.Records(run: try $0.run.detached(), location: $0.location)
                }
            } catch is NeedsInput {
                break
            } catch {
                job.failure = error
            }
            if job.input == nil { self.source = nil }
            queue.submit(job)
        }
        return queue?.takeNext { $0.run(session: &self.ownSession, read: self.read) }
    }

    private func startThreadsIfWorthwhile() {
        guard mayStartThreads, let source, source.reader.passedOffset > decoder.tuning.threadThresholdBytes else {
            return
        }
        mayStartThreads = false
        let threads = min(decoder.tuning.usableCores, Self.maxThreads)
        let stop = StopSignal()
        let workers = (1..<max(threads, 1)).map { [decoder, read] _ in
            // Each thread makes its own, so that it shares no cache line with another's.
            var session: Session?
            return { (job: Job) in
                var own = session.take() ?? decoder.makeSession()
                job.run(session: &own, read: read, until: stop)
                session = own
            }
        }
        // Until now there was one job at a time, so the old queue is empty.
        queue = WorkQueue(workers: workers, stop: stop)
        maxJobs = workers.isEmpty ? 1 : threads * 3
    }
}
