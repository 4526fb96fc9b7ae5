#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension StreamDecoder {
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

// From an async sequence of byte chunks, such as `Data` or `[UInt8]`.
extension StreamDecoder {
    /// Decodes one value from async chunks. A value too large for the window is spooled first.
    public func decode<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from chunks: Source, at path: JSONPath = .root, isolation: isolated (any Actor)? = #isolation
    ) async throws -> T where Source.Element: ContiguousBytes {
        try await decode(type, feed: ChunkFeed(chunks), at: path, isolation: isolation)
    }

    /// Streams the elements of the array at `path` from async chunks.
    public func elements<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from chunks: Source, at path: JSONPath = .root, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<T> where Source.Element: ContiguousBytes {
        try AsyncDecodedStream(self, .elements(at: path, keeping: keeping), feed: ChunkFeed(chunks))
    }

    /// Streams the members of the object at `path` from async chunks.
    public func entries<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from chunks: Source, at path: JSONPath = .root, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<Entry<T>> where Source.Element: ContiguousBytes {
        try AsyncDecodedStream(self, .entries(at: path, keeping: keeping), feed: ChunkFeed(chunks))
    }

    /// Streams JSON Lines from async chunks.
    public func lines<T: Decodable, Source: AsyncSequence>(_ type: T.Type, from chunks: Source) throws
        -> AsyncDecodedStream<T> where Source.Element: ContiguousBytes
    {
        try AsyncDecodedStream(self, .topLevel(.lines), feed: ChunkFeed(chunks))
    }

    /// Streams top-level values that follow one another from async chunks.
    public func values<T: Decodable, Source: AsyncSequence>(_ type: T.Type, from chunks: Source) throws
        -> AsyncDecodedStream<T> where Source.Element: ContiguousBytes
    {
        try AsyncDecodedStream(self, .topLevel(.values(isIndexed: true)), feed: ChunkFeed(chunks))
    }

    /// Streams each value that `path` matches from async chunks.
    public func matches<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from chunks: Source, at path: JSONPath, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<T> where Source.Element: ContiguousBytes {
        try AsyncDecodedStream(self, .matches(at: path, keeping: keeping), feed: ChunkFeed(chunks))
    }

    /// Streams each value that `path` matches in each line from async chunks.
    public func lines<T: Decodable, Source: AsyncSequence>(_ type: T.Type, from chunks: Source, at path: JSONPath)
        throws
        -> AsyncDecodedStream<T> where Source.Element: ContiguousBytes
    {
        try AsyncDecodedStream(self, .topLevel(.lines, at: path), feed: ChunkFeed(chunks))
    }

    /// Streams each value that `path` matches in each top-level value from async chunks.
    public func values<T: Decodable, Source: AsyncSequence>(_ type: T.Type, from chunks: Source, at path: JSONPath)
        throws
        -> AsyncDecodedStream<T> where Source.Element: ContiguousBytes
    {
        try AsyncDecodedStream(self, .topLevel(.values(isIndexed: true), at: path), feed: ChunkFeed(chunks))
    }
}

// From an async sequence of single bytes, such as `URLSession.AsyncBytes`.
extension StreamDecoder {
    /// Decodes one value from async bytes. A value too large for the window is spooled first.
    public func decode<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from bytes: Source, at path: JSONPath = .root, isolation: isolated (any Actor)? = #isolation
    ) async throws -> T where Source.Element == UInt8 {
        try await decode(type, feed: ByteFeed(bytes), at: path, isolation: isolation)
    }

    /// Streams the elements of the array at `path` from async bytes.
    public func elements<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from bytes: Source, at path: JSONPath = .root, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<T> where Source.Element == UInt8 {
        try AsyncDecodedStream(self, .elements(at: path, keeping: keeping), feed: ByteFeed(bytes))
    }

    /// Streams the members of the object at `path` from async bytes.
    public func entries<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from bytes: Source, at path: JSONPath = .root, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<Entry<T>> where Source.Element == UInt8 {
        try AsyncDecodedStream(self, .entries(at: path, keeping: keeping), feed: ByteFeed(bytes))
    }

    /// Streams JSON Lines from async bytes.
    public func lines<T: Decodable, Source: AsyncSequence>(_ type: T.Type, from bytes: Source) throws
        -> AsyncDecodedStream<T> where Source.Element == UInt8
    {
        try AsyncDecodedStream(self, .topLevel(.lines), feed: ByteFeed(bytes))
    }

    /// Streams top-level values that follow one another from async bytes.
    public func values<T: Decodable, Source: AsyncSequence>(_ type: T.Type, from bytes: Source) throws
        -> AsyncDecodedStream<T> where Source.Element == UInt8
    {
        try AsyncDecodedStream(self, .topLevel(.values(isIndexed: true)), feed: ByteFeed(bytes))
    }

    /// Streams each value that `path` matches from async bytes.
    public func matches<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from bytes: Source, at path: JSONPath, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<T> where Source.Element == UInt8 {
        try AsyncDecodedStream(self, .matches(at: path, keeping: keeping), feed: ByteFeed(bytes))
    }

    /// Streams each value that `path` matches in each line from async bytes.
    public func lines<T: Decodable, Source: AsyncSequence>(_ type: T.Type, from bytes: Source, at path: JSONPath) throws
        -> AsyncDecodedStream<T> where Source.Element == UInt8
    {
        try AsyncDecodedStream(self, .topLevel(.lines, at: path), feed: ByteFeed(bytes))
    }

    /// Streams each value that `path` matches in each top-level value from async bytes.
    public func values<T: Decodable, Source: AsyncSequence>(_ type: T.Type, from bytes: Source, at path: JSONPath)
        throws
        -> AsyncDecodedStream<T> where Source.Element == UInt8
    {
        try AsyncDecodedStream(self, .topLevel(.values(isIndexed: true), at: path), feed: ByteFeed(bytes))
    }
}
