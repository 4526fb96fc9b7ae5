#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Passes on each chunk as it comes.
final class ChunkFeed<Chunks: AsyncSequence>: AsyncFeed where Chunks.Element: ContiguousBytes {
    private var iterator: Chunks.AsyncIterator

    init(_ chunks: Chunks) {
        self.iterator = chunks.makeAsyncIterator()
    }

    override func advance(isolation: isolated (any Actor)?) async throws {
        guard let chunk = try await iterator.next(on: isolation) else { return input.finish() }
        input.push(chunk)
    }
}
