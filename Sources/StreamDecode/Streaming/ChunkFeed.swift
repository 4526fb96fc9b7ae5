#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Passes on each chunk as it comes.
final class ChunkFeed<Chunks: AsyncSequence>: AsyncFeed {
    private var iterator: Chunks.AsyncIterator
    private let push: (Chunks.Element, PushedInput) -> Void

    init(_ chunks: Chunks, push: @escaping (Chunks.Element, PushedInput) -> Void) {
        (self.iterator, self.push) = (chunks.makeAsyncIterator(), push)
        super.init()
        input.isFile = chunks is FileChunks
    }

    convenience init(_ chunks: Chunks) where Chunks.Element: ContiguousBytes {
        self.init(chunks) { $1.push($0) }
    }

    override func advance(isolation: isolated (any Actor)?) async throws {
        guard let chunk = try await iterator.next(on: isolation) else { return input.finish() }
        push(chunk, input)
    }
}
