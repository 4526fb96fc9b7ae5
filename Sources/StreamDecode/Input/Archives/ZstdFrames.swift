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
