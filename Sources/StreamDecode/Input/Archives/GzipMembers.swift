#if LINKS_ZLIB
/// Decompresses the members of a gzip archive.
final class GzipMembers: Decompressor {
    private(set) var state: ArchiveState = ArchiveState()
    private let zlib: Zlib
    // What is known about the current member.
    private var memberStart: Int = 0
    private var followsBlock: Bool = false
    private var header: [UInt8] = []
    private var hasText: Bool = false

    init() throws {
        self.zlib = try Zlib(.inflating)
    }

    func run(_ input: Bytes, into output: WritableBytes) -> (read: Int, written: Int) {
        var padding = 0
        if state.place != .insideMember {
            // Tapes and some servers pad an archive with zeros.
            padding = input.firstIndex { $0 != 0 } ?? input.count
            state.usedBytes += padding
            guard padding < input.count else { return (padding, 0) }
            (header, hasText, followsBlock, memberStart) = ([], false, state.place == .betweenBlocks, state.usedBytes)
        }
        let input = input.slice(padding..<input.count)
        guard zip(header + input.prefix(2), [0x1F, 0x8B]).allSatisfy(==) else {
            state = ArchiveState(
                usedBytes: memberStart, place: .pastEnd,
                failure: followsBlock ? "is corrupt (no block of BGZF starts here)" : nil)
            return (padding, 0)
        }
        let progress = zlib.run(input, into: output)
        header += input.prefix(min(progress.read, 14 - header.count))
        hasText = hasText || progress.written > 0
        state = ArchiveState(
            usedBytes: state.usedBytes + progress.read,
            place: !progress.isAtEnd ? .insideMember : isBlock && hasText ? .betweenBlocks : .betweenMembers,
            failure: progress.failure.map { "is corrupt (\($0))" })
        return (padding + progress.read, progress.written)
    }

    /// Whether the member has an extra field, and that is BGZF's.
    private var isBlock: Bool { header.count == 14 && header[3] & 4 != 0 && header[12...].elementsEqual("BC".utf8) }
}
#endif
