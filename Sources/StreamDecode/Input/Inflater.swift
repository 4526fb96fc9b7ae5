#if LINKS_ZLIB
/// Decompresses the members of a gzip archive, a block at a time.
final class Inflater {
    /// Compressed bytes on their way to the inflater, and a block of text on its way back.
    final class Job {
        var input: PaddedText = PaddedText(capacity: 0)
        var output: PaddedText = PaddedText(capacity: 0)
        /// How much of the archive has been used by then.
        fileprivate(set) var usedBytes: Int = 0
        /// Whether all that has been given is out.
        fileprivate(set) var isDrained: Bool = false
        fileprivate(set) var isBetweenMembers: Bool = false
        fileprivate(set) var failure: String?
    }

    private let zlib: Zlib
    private let blockBytes: Int
    private var pending: PaddedText = PaddedText(capacity: 0)
    /// How much of `pending` has been used.
    private var offset: Int = 0
    private var usedBytes: Int = 0
    private var isBetweenMembers: Bool = false
    private var failure: String?

    init(blockBytes: Int) throws {
        self.zlib = try Zlib(.inflating)
        self.blockBytes = blockBytes
    }

    func run(_ job: Job) {
        if job.input.count > 0 {
            pending.removeFirst(offset)
            pending.append(job.input.bytes)
            offset = 0
        }
        job.output.removeLast(job.output.count)
        repeat {
            _ = job.output.append(upTo: blockBytes - job.output.count, by: inflate)
        } while failure == nil && job.output.count < blockBytes && offset < pending.count
        (job.usedBytes, job.isDrained) = (usedBytes, job.output.count < blockBytes)
        (job.isBetweenMembers, job.failure) = (isBetweenMembers, failure)
    }

    private func inflate(into output: WritableBytes) -> Int {
        let input = pending.bytes.slice(offset..<pending.count)
        // Tapes and some servers pad an archive with zeros.
        let padding = isBetweenMembers ? input.firstIndex { $0 != 0 } ?? input.count : 0
        (offset, usedBytes) = (offset + padding, usedBytes + padding)
        guard failure == nil, !isBetweenMembers || padding < input.count else { return 0 }
        let progress = zlib.run(input.slice(padding..<input.count), into: output)
        (offset, usedBytes) = (offset + progress.read, usedBytes + progress.read)
        (isBetweenMembers, failure) = (progress.isAtEnd, progress.failure)
        return progress.written
    }
}
#endif
