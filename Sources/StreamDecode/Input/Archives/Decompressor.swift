/// Turns an archive of one format into its text, as its bytes arrive.
protocol Decompressor: AnyObject {
    var state: ArchiveState { get }

    /// Uses some of `input` or fills some of `output`, unless it has nothing to do, or fails, or is past the end.
    func run(_ input: Bytes, into output: WritableBytes) -> (read: Int, written: Int)
}

/// How far a `Decompressor` has got.
struct ArchiveState {
    /// Where in the archive the bytes that have been used end. A member is what zstd calls a frame.
    enum Place {
        case insideMember, betweenMembers
        /// After a block of BGZF, as bgzip writes it, other than the empty one that it ends with.
        case betweenBlocks
        /// Past the last member, at bytes of another format.
        case pastEnd
    }

    var usedBytes: Int = 0
    var place: Place = .insideMember
    /// Completes "The data …".
    var failure: String?

    var canGoOn: Bool { failure == nil && place != .pastEnd }
}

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

#if LINKS_ZSTD
/// Decompresses the frames of a zstd archive, and passes over the skippable ones.
///
/// A call of libzstd that fails forgets what it has written. So one call decodes a block without room for its text, and
/// others take that text without input.
final class ZstdFrames: Decompressor {
    private(set) var state: ArchiveState = ArchiveState()
    private let zstd: Zstd
    private let maxWindowBytes: Int
    private var frameStart: Int = 0
    private var mayHoldText: Bool = false

    init(maxWindowBytes: Int) throws {
        (self.zstd, self.maxWindowBytes) = (try Zstd(maxWindowBytes: maxWindowBytes), maxWindowBytes)
    }

    func run(_ input: Bytes, into output: WritableBytes) -> (read: Int, written: Int) {
        let read = mayHoldText || input.isEmpty ? 0 : decode(input, into: output.prefix(0))
        guard mayHoldText else { return (read, 0) }
        let written = zstd.run(input.slice(0..<0), into: output).written
        mayHoldText = written == output.count
        return (read, written)
    }

    private func decode(_ input: Bytes, into noRoom: WritableBytes) -> Int {
        if state.place == .betweenMembers { frameStart = state.usedBytes }
        let progress = zstd.run(input, into: noRoom)
        // libzstd leaves a frame's last byte unread until all of its text has been taken.
        (state.usedBytes, state.place) = (
            state.usedBytes + progress.read, progress.isAtEnd ? .betweenMembers : .insideMember
        )
        switch zstd.refusal {
        case .noFrame where frameStart > 0: state = ArchiveState(usedBytes: frameStart, place: .pastEnd)
        case .windowTooLarge: state.failure = "needs more than limits.maxZstdWindowBytes (\(maxWindowBytes))"
        case .needsDictionary: state.failure = "needs the dictionary that it was made with (zstd -dc -D DICTIONARY)"
        case .outOfMemory: state.failure = "needs more memory than there is"
        default: state.failure = progress.failure.map { "is corrupt (\($0))" }
        }
        mayHoldText = state.canGoOn && !progress.isAtEnd
        return progress.read
    }
}
#endif
