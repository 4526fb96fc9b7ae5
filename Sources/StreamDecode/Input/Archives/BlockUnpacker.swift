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
