#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension StreamDecoder {
    /// Decodes one value from async chunks. A value too large for the window is spooled first.
    public func decode<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from chunks: Source, at path: JSONPath = .root, isolation: isolated (any Actor)? = #isolation
    ) async throws -> T where Source.Element: ContiguousBytes {
        try await decode(type, feed: ChunkFeed(chunks), at: path, isolation: isolation)
    }

    /// Decodes one value from async bytes. A value too large for the window is spooled first.
    public func decode<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from bytes: Source, at path: JSONPath = .root, isolation: isolated (any Actor)? = #isolation
    ) async throws -> T where Source.Element == UInt8 {
        try await decode(type, feed: ByteFeed(bytes), at: path, isolation: isolation)
    }

    private func decode<T: Decodable>(
        _ type: T.Type, feed: AsyncFeed, at path: JSONPath, isolation: isolated (any Actor)?
    ) async throws -> T {
        let decoding = try ValueDecoding(withoutThreads, source: JSONSource { feed.input }, path: path)
        decoding.document.checksCancellation = true
        // A model cannot await, so the input is taken in first: into the window, or past that into the spool.
        try await feed.run(isolation: isolation, decoding.readAhead)
        return try decoding.decode { try $0.decode(type, as: path.isRoot ? .bare : .selected) }
    }
}
