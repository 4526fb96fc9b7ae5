/// The text in an archive. Once that proves large it is decompressed on another thread, a few blocks ahead.
///
/// The caller's thread does all the reading, and reads ahead only what has already arrived.
final class CompressedInput: ByteInput {
    private static var jobsInFlight: Int { 3 }

    private let source: any ByteInput
    private let format: ArchiveFormat
    private let unpacker: BlockUnpacker
    private let tuning: Tuning
    private var mayStartThread: Bool
    private var queue: WorkQueue<BlockUnpacker.Job> = WorkQueue(workers: [])
    private var spareJobs: [BlockUnpacker.Job] = []
    /// The job that was taken last, and how much of its output has been handed out.
    private var current: BlockUnpacker.Job = BlockUnpacker.Job()
    private var offset: Int = 0
    private var textBytes: Int = 0
    /// The bytes that showed the source to be an archive.
    private var start: [UInt8]
    private var givenBytes: Int = 0
    /// How the source ended, to be passed on after the text before it.
    private var end: Result<Void, any Error>?

    var faultAfterEnd: JSONIOError? {
        guard current.state.place == .pastEnd else { return nil }
        return JSONIOError(
            .badArchive,
            "The \(format.rawValue) data is whole, but other bytes follow it at byte \(current.state.usedBytes).")
    }

    init(
        _ source: any ByteInput, start: [UInt8], format: ArchiveFormat, decompressor: any Decompressor,
        options: ReadingOptions
    ) {
        (self.source, self.format) = (source, format)
        self.start = start
        self.tuning = options.tuning
        self.mayStartThread = options.decompressesAhead
        self.unpacker = BlockUnpacker(decompressor, blockBytes: options.tuning.chunkBytes * 2)
    }

    func read(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        while offset == current.output.count {
            if let failure = current.state.failure { throw archiveError(failure) }
            guard current.state.place != .pastEnd else { return 0 }
            startThreadIfWorthwhile()
            while queue.count < (queue.hasThreads ? Self.jobsInFlight : 1), submit(waiting: waiting) {}
            guard let job = queue.takeNext(help: queue.hasThreads ? nil : unpacker.run) else { return try finish() }
            spareJobs.append(current)
            (current, offset) = (job, 0)
        }
        let count = buffer.fill(from: current.output.bytes, at: offset)
        (offset, textBytes) = (offset + count, textBytes + count)
        return count
    }

    /// Returns false if there is nothing for the unpacker to do.
    private func submit(waiting: Bool) -> Bool {
        let backlog = givenBytes - current.state.usedBytes
        let isIdle = current.isDrained && backlog == 0
        let job = spareJobs.popLast() ?? BlockUnpacker.Job()
        job.input.removeLast(job.input.count)
        if !start.isEmpty {
            start.withBytes { job.input.append($0) }
            start = []
        } else if end == nil, backlog < tuning.chunkBytes * 2 {
            do {
                let waits = waiting && isIdle && queue.count == 0
                if try source.read(upTo: tuning.chunkBytes, into: &job.input, waiting: waits) == 0 {
                    end = .success(())
                }
            } catch {
                end = .failure(error)
            }
        }
        guard job.input.count > 0 || !isIdle else {
            spareJobs.append(job)
            return false
        }
        givenBytes += job.input.count
        queue.submit(job)
        return true
    }

    /// What a read returns once all that has arrived is out.
    private func finish() throws -> Int? {
        guard try end?.get() != nil else { return nil }
        if current.state.place == .betweenBlocks {
            throw archiveError("is truncated: the end block of BGZF is missing")
        }
        guard current.state.place == .betweenMembers else { throw archiveError("is truncated") }
        return 0
    }

    private func startThreadIfWorthwhile() {
        guard mayStartThread, textBytes > tuning.threadThresholdBytes else { return }
        mayStartThread = false
        // Until now there was one job at a time, so the old queue is empty.
        if tuning.usableCores > 1 { queue = WorkQueue(workers: [unpacker.run]) }
    }

    private func archiveError(_ problem: String) -> JSONIOError {
        JSONIOError(
            .badArchive,
            "The \(format.rawValue) data \(problem) at byte \(current.state.usedBytes), after \(textBytes) bytes of text."
        )
    }
}

/// Runs a decompressor a block of text at a time, on any one thread.
final class BlockUnpacker {
    /// Compressed bytes on their way to the unpacker, and a block of text on its way back.
    final class Job {
        var input: PaddedText = PaddedText(capacity: 0)
        var output: PaddedText = PaddedText(capacity: 0)
        fileprivate(set) var state: ArchiveState = ArchiveState()
        /// Whether all that has been given is out.
        fileprivate(set) var isDrained: Bool = false
    }

    private let decompressor: any Decompressor
    private let blockBytes: Int
    private var pending: PaddedText = PaddedText(capacity: 0)
    /// How much of `pending` has been used.
    private var offset: Int = 0

    init(_ decompressor: any Decompressor, blockBytes: Int) {
        (self.decompressor, self.blockBytes) = (decompressor, blockBytes)
    }

    func run(_ job: Job) {
        if job.input.count > 0 {
            pending.removeFirst(offset)
            pending.append(job.input.bytes)
            offset = 0
        }
        job.output.removeLast(job.output.count)
        while decompressor.state.canGoOn {
            _ = job.output.append(upTo: blockBytes - job.output.count, by: decompress)
            if job.output.count == blockBytes || offset == pending.count { break }
        }
        (job.state, job.isDrained) = (decompressor.state, job.output.count < blockBytes)
    }

    private func decompress(into output: WritableBytes) -> Int {
        let (read, written) = decompressor.run(pending.bytes.slice(offset..<pending.count), into: output)
        offset += read
        return written
    }
}
