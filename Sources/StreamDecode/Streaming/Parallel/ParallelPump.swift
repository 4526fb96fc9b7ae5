/// Decodes work units of a stream on several threads, and hands the records over in order.
///
/// The caller's thread reads, and decodes too whenever it would otherwise wait. Each thread has its own session and
/// each work unit its own window, so the threads share nothing that changes.
final class ParallelPump<Record: Sendable>: Pump<Record> {
    private typealias Job = ParallelJob<Record>

    private let decoder: StreamDecoder
    private let reads: [Records<Record>.Read]
    private let framing: Framing
    private var ownSession: Session
    private var source: (any WorkSource)?
    private var queue: WorkQueue<Job>? = WorkQueue(workers: [])
    /// Each job holds a work unit's text, events and records, so this bounds the memory.
    private var maxJobs: Int = 1
    private var mayStartThreads: Bool
    private var spareWindow: Window?
    private var spareJob: Job?
    /// What remains of a file, but for the records of the current job that have been handed over.
    private var rest: FilePart?
    /// The job that was taken last, and what is left of it.
    private var currentJob: Job?
    @exclusivity(unchecked) private var records: MovingQueue<Record> = MovingQueue(capacity: 0)
    @exclusivity(unchecked) private var repairs: Job.Repairs = []
    private var failure: (any Error)?

    init(_ decoder: StreamDecoder, _ records: Records<Record>, source: JSONSource) throws {
        let selection = records.selection
        try decoder.validate()
        try selection.validate()
        (self.decoder, self.reads, self.framing) = (decoder, records.makeReads(decoder), selection.framing)
        self.mayStartThreads = records.mayLeaveThread
        var options = decoder.withoutThreads.readingOptions
        options.decompressesAhead = decoder.parsesAhead && decoder.maxThreads == nil
        // Without reading ahead there would be work for one thread only.
        let opened = try OpenedSource(source, for: selection, options: &options, risksBlocking: true)
        self.ownSession = decoder.makeSession(for: framing, options: options)
        // This also refuses a damaged part, for both kinds of work.
        let runs = try RunSource(selection, source: opened, session: ownSession)
        let isWholeLines = framing == .lines && selection.paths[0].target == .topLevel
        self.source =
            isWholeLines ? LineWork(opened, options: options) : ParsedWork(runs, totalBytes: opened.input.totalBytes)
        self.rest = opened.span
    }

    override var unread: FilePart? {
        guard var rest else { return nil }
        rest.start = currentJob?.bookmark(after: records.first) ?? rest.start
        return rest
    }

    override func produce() throws -> Record? {
        if records.isEmpty || !repairs.isEmpty, try !advance() { return nil }
        return records.removeFirst()
    }

    /// Reports the repairs that come before the next record. Returns false if there is none.
    private func advance() throws -> Bool {
        while true {
            while let (position, repair) = repairs.last, position <= records.first {
                repairs.removeLast()
                decoder.onRepair?(repair)
            }
            guard records.isEmpty else { return true }
            if let place = currentJob?.lastBookmark { rest?.start = place }
            guard let finished = nextTurn(after: currentJob.take()) else {
                (source, queue, spareWindow, spareJob) = (nil, nil, nil, nil)
                return try failure.map { throw $0 } ?? false
            }
            swap(&records, &finished.records)
            swap(&repairs, &finished.repairs)
            (failure, currentJob) = (finished.failure, finished)
        }
    }

    /// The job that has the next records, or nil after the last or an error.
    private func nextTurn(after job: Job?) -> Job? {
        if let job, job.hasAnotherTurn {
            // The two queues change places, so the job gets the one that has the room.
            swap(&records, &job.records)
            job.run(session: &ownSession, reads: reads)
            return job
        }
        if let job { (spareWindow, spareJob) = (job.finish(), job) }
        return failure == nil ? nextJob() : nil
    }

    private func nextJob() -> Job? {
        startThreadsIfWorthwhile()
        while let source, let queue, queue.count < maxJobs {
            let job = spareJob.take() ?? Job(marksPlaces: rest != nil)
            do {
                // Records that are on their way are not held up by waiting for more.
                job.unit = try source.next(waiting: queue.count == 0, spare: &spareWindow)
            } catch is NeedsInput {
                break
            } catch {
                job.failure = error
            }
            if job.unit == nil { self.source = nil }
            queue.submit(job)
        }
        return queue?.takeNext { $0.run(session: &self.ownSession, reads: self.reads) }
    }

    private func startThreadsIfWorthwhile() {
        guard mayStartThreads, let source, source.knownBytes > decoder.tuning.threadThresholdBytes else { return }
        mayStartThreads = false
        // More threads than that would wait for the caller's, which has less to do where it need not parse.
        let wanted = decoder.maxThreads ?? min(decoder.tuning.usableCores, source is LineWork ? 16 : 8)
        let threads = min(max(wanted, 1), 256)
        let stop = StopSignal()
        let workers = (1..<threads).map { [decoder, reads, framing, options = ownSession.options] _ in
            // Each thread makes its own, so that it shares no cache line with another's.
            var session: Session?
            return { (job: Job) in
                var own = session.take() ?? decoder.makeSession(for: framing, options: options)
                job.run(session: &own, reads: reads, until: stop)
                session = own
            }
        }
        // Until now there was one job at a time, so the old queue is empty.
        queue = WorkQueue(workers: workers, stop: stop)
        maxJobs = workers.isEmpty ? 1 : threads * 3
    }
}
