#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Input that its owner supplies a chunk at a time, each once the one before has been read.
final class PushedInput: ByteInput {
    private var chunk: (any ContiguousBytes)?
    private var offset: Int = 0
    private(set) var isFinished: Bool = false
    var isFile: Bool = false

    func push(_ chunk: some ContiguousBytes) {
        self.chunk = chunk
        offset = 0
    }

    /// Lets go of the chunk, whose memory may only have been lent.
    func dropChunk() {
        chunk = nil
    }

    func finish() {
        isFinished = true
    }

    func read(into buffer: WritableBytes, waiting: Bool) -> Int? {
        if let count = chunk?.withBytes({ buffer.fill(from: $0, at: offset) }), count > 0 {
            offset += count
            return count
        }
        dropChunk()
        return isFinished ? 0 : nil
    }
}
