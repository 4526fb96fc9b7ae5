#if LINKS_ZLIB
/// Decompresses the members of a gzip archive, a block at a time.
final class Inflater {
    /// Where in the archive the bytes that have been used end.
    enum Place {
        case insideMember, betweenMembers
        /// After a block of BGZF, as bgzip writes it, other than the empty one that it ends with.
        case betweenBlocks
        /// Past the last member, at bytes that are not gzip.
        case pastEnd
    }

    /// Compressed bytes on their way to the inflater, and a block of text on its way back.
    final class Job {
        var input: PaddedText = PaddedText(capacity: 0)
        var output: PaddedText = PaddedText(capacity: 0)
        /// How much of the archive has been used by then.
        fileprivate(set) var usedBytes: Int = 0
        /// Whether all that has been given is out.
        fileprivate(set) var isDrained: Bool = false
        fileprivate(set) var place: Place = .insideMember
        fileprivate(set) var failure: String?
    }

    private let zlib: Zlib
    private let blockBytes: Int
    private var pending: PaddedText = PaddedText(capacity: 0)
    /// How much of `pending` has been used.
    private var offset: Int = 0
    private var usedBytes: Int = 0
    private var place: Place = .insideMember
    // What is known about the current member.
    private var memberStart: Int = 0
    private var followsBlock: Bool = false
    private var header: [UInt8] = []
    private var hasText: Bool = false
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
        } while failure == nil && place != .pastEnd && job.output.count < blockBytes && offset < pending.count
        (job.usedBytes, job.isDrained) = (usedBytes, job.output.count < blockBytes)
        (job.place, job.failure) = (place, failure)
    }

    private func inflate(into output: WritableBytes) -> Int {
        guard failure == nil, place != .pastEnd else { return 0 }
        var input = pending.bytes.slice(offset..<pending.count)
        if place != .insideMember {
            // Tapes and some servers pad an archive with zeros.
            let padding = input.firstIndex { $0 != 0 } ?? input.count
            (offset, usedBytes, input) = (offset + padding, usedBytes + padding, input.slice(padding..<input.count))
            guard !input.isEmpty else { return 0 }
            (header, hasText, followsBlock, memberStart) = ([], false, place == .betweenBlocks, usedBytes)
        }
        guard zip(header + input.prefix(2), [0x1F, 0x8B]).allSatisfy(==) else {
            (place, usedBytes, failure) = (.pastEnd, memberStart, followsBlock ? "no block of BGZF starts here" : nil)
            return 0
        }
        let progress = zlib.run(input, into: output)
        header += input.prefix(min(progress.read, 14 - header.count))
        (offset, usedBytes) = (offset + progress.read, usedBytes + progress.read)
        (hasText, failure) = (hasText || progress.written > 0, progress.failure)
        place = !progress.isAtEnd ? .insideMember : isBlock && hasText ? .betweenBlocks : .betweenMembers
        return progress.written
    }

    /// Whether the member has an extra field, and that is BGZF's.
    private var isBlock: Bool { header.count == 14 && header[3] & 4 != 0 && header[12...].elementsEqual("BC".utf8) }
}
#endif
