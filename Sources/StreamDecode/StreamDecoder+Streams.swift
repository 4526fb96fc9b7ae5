#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension StreamDecoder {
    /// Streams records from a file, a pipe or memory.
    ///
    /// `keeping` lists the paths of values around the records, for ``DecodedStream/kept(_:at:)``. For `lines` and
    /// `values` they start at each top-level value.
    public func stream<Element>(_ records: Records<Element>, from source: JSONSource, keeping: [JSONPath] = []) throws
        -> DecodedStream<Element>
    {
        DecodedStream(pump: try RecordPump(self, records.keeping(keeping), source: source))
    }

    /// Streams records from an async sequence of byte chunks, such as `Data` or `[UInt8]`.
    public func stream<Element, Source: AsyncSequence>(
        _ records: Records<Element>, from chunks: Source, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<Element> where Source.Element: ContiguousBytes {
        try AsyncDecodedStream(self, records.keeping(keeping), feed: ChunkFeed(chunks))
    }

    /// Streams records from an async sequence of single bytes, such as `URLSession.AsyncBytes`.
    public func stream<Element, Source: AsyncSequence>(
        _ records: Records<Element>, from bytes: Source, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<Element> where Source.Element == UInt8 {
        try AsyncDecodedStream(self, records.keeping(keeping), feed: ByteFeed(bytes))
    }

    /// Streams the same records, errors and repairs as `stream`, in the same order, but builds them on all cores.
    ///
    /// The models' initialisers, custom strategies and ``Records/map(_:)`` run on other threads and a little ahead of
    /// the stream. A model whose conformance is isolated to an actor is built on the caller's thread all the same.
    ///
    /// Dropping the stream waits for one record on each thread.
    public func parallelStream<Element: Sendable>(_ records: Records<Element>, from source: JSONSource) throws
        -> DecodedStream<Element>
    {
        DecodedStream(pump: try ParallelPump(self, records, source: source))
    }

    /// A decoder for records from chunks that are handed to it, as by a `URLSession` delegate.
    public func push<Element>(_ records: Records<Element>, keeping: [JSONPath] = []) -> PushDecoder<Element> {
        PushDecoder(self, records.keeping(keeping))
    }
}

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

// Each of these is `stream`, `parallelStream` or `push` with one kind of `Records`.

// From a file, a pipe or memory.
extension StreamDecoder {
    /// Streams the elements of the array at `path`. With a wildcard, those of every match follow one another.
    ///
    /// `keeping` lists the paths of values around the records, for ``DecodedStream/kept(_:at:)``.
    public func elements<T: Decodable>(
        _ type: T.Type, from source: JSONSource, at path: JSONPath = .root, keeping: [JSONPath] = []
    ) throws -> DecodedStream<T> {
        try stream(.elements(type, at: path), from: source, keeping: keeping)
    }

    /// Streams the members of the object at `path`, duplicates included, with their keys as written.
    public func entries<T: Decodable>(
        _ type: T.Type, from source: JSONSource, at path: JSONPath = .root, keeping: [JSONPath] = []
    ) throws -> DecodedStream<Entry<T>> {
        try stream(.entries(type, at: path), from: source, keeping: keeping)
    }

    /// Streams each value that `path` matches, a null too. Branches that lack the rest of the path are skipped.
    public func matches<T: Decodable>(
        _ type: T.Type, from source: JSONSource, at path: JSONPath, keeping: [JSONPath] = []
    ) throws -> DecodedStream<T> {
        try stream(.matches(type, at: path), from: source, keeping: keeping)
    }

    /// Streams JSON Lines: the value on each line that is not blank, or what `path` matches in it.
    ///
    /// Lines that lack the path are skipped. A record's path starts with the index of its line among the others.
    public func lines<T: Decodable>(_ type: T.Type, from source: JSONSource, at path: JSONPath = .root) throws
        -> DecodedStream<
            T
        >
    {
        try stream(.lines(type, at: path), from: source)
    }

    /// Streams top-level values that follow one another, as `jq` prints them, or what `path` matches in each.
    ///
    /// Values that lack the path are skipped. A record's path starts with the index of its top-level value.
    public func values<T: Decodable>(_ type: T.Type, from source: JSONSource, at path: JSONPath = .root) throws
        -> DecodedStream<T>
    {
        try stream(.values(type, at: path), from: source)
    }

    /// Streams the same elements, errors and repairs as `elements`, in the same order, but builds them on all cores.
    ///
    /// The models' initialisers, and custom strategies, run on other threads and a little ahead of the stream.
    public func parallelElements<T: Decodable & Sendable>(
        _ type: T.Type, from source: JSONSource, at path: JSONPath = .root
    ) throws -> DecodedStream<T> {
        try parallelStream(Records.elements(type, at: path).leavingThread(), from: source)
    }

    /// Streams the same records, errors and repairs as `lines`, in the same order, but parses and builds them on all cores.
    ///
    /// The models' initialisers, and custom strategies, run on other threads and a little ahead of the stream.
    public func parallelLines<T: Decodable & Sendable>(_ type: T.Type, from source: JSONSource) throws
        -> DecodedStream<T>
    {
        try parallelStream(Records.lines(type).leavingThread(), from: source)
    }
}

// From an async sequence of byte chunks, such as `Data` or `[UInt8]`.
extension StreamDecoder {
    /// Streams the elements of the array at `path` from async chunks.
    public func elements<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from chunks: Source, at path: JSONPath = .root, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<T> where Source.Element: ContiguousBytes {
        try stream(.elements(type, at: path), from: chunks, keeping: keeping)
    }

    /// Streams the members of the object at `path` from async chunks.
    public func entries<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from chunks: Source, at path: JSONPath = .root, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<Entry<T>> where Source.Element: ContiguousBytes {
        try stream(.entries(type, at: path), from: chunks, keeping: keeping)
    }

    /// Streams each value that `path` matches from async chunks.
    public func matches<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from chunks: Source, at path: JSONPath, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<T> where Source.Element: ContiguousBytes {
        try stream(.matches(type, at: path), from: chunks, keeping: keeping)
    }

    /// Streams JSON Lines from async chunks, or what `path` matches in each line.
    public func lines<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from chunks: Source, at path: JSONPath = .root
    )
        throws
        -> AsyncDecodedStream<T> where Source.Element: ContiguousBytes
    {
        try stream(.lines(type, at: path), from: chunks)
    }

    /// Streams top-level values that follow one another from async chunks, or what `path` matches in each.
    public func values<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from chunks: Source, at path: JSONPath = .root
    )
        throws
        -> AsyncDecodedStream<T> where Source.Element: ContiguousBytes
    {
        try stream(.values(type, at: path), from: chunks)
    }
}

// From an async sequence of single bytes, such as `URLSession.AsyncBytes`.
extension StreamDecoder {
    /// Streams the elements of the array at `path` from async bytes.
    public func elements<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from bytes: Source, at path: JSONPath = .root, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<T> where Source.Element == UInt8 {
        try stream(.elements(type, at: path), from: bytes, keeping: keeping)
    }

    /// Streams the members of the object at `path` from async bytes.
    public func entries<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from bytes: Source, at path: JSONPath = .root, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<Entry<T>> where Source.Element == UInt8 {
        try stream(.entries(type, at: path), from: bytes, keeping: keeping)
    }

    /// Streams each value that `path` matches from async bytes.
    public func matches<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from bytes: Source, at path: JSONPath, keeping: [JSONPath] = []
    ) throws -> AsyncDecodedStream<T> where Source.Element == UInt8 {
        try stream(.matches(type, at: path), from: bytes, keeping: keeping)
    }

    /// Streams JSON Lines from async bytes, or what `path` matches in each line.
    public func lines<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from bytes: Source, at path: JSONPath = .root
    ) throws
        -> AsyncDecodedStream<T> where Source.Element == UInt8
    {
        try stream(.lines(type, at: path), from: bytes)
    }

    /// Streams top-level values that follow one another from async bytes, or what `path` matches in each.
    public func values<T: Decodable, Source: AsyncSequence>(
        _ type: T.Type, from bytes: Source, at path: JSONPath = .root
    )
        throws
        -> AsyncDecodedStream<T> where Source.Element == UInt8
    {
        try stream(.values(type, at: path), from: bytes)
    }
}

// From chunks that the caller hands over.
extension StreamDecoder {
    /// A push decoder for the elements of the array at `path`.
    public func pushElements<T: Decodable>(_ type: T.Type, at path: JSONPath = .root, keeping: [JSONPath] = [])
        -> PushDecoder<T>
    {
        push(.elements(type, at: path), keeping: keeping)
    }

    /// A push decoder for the members of the object at `path`.
    public func pushEntries<T: Decodable>(_ type: T.Type, at path: JSONPath = .root, keeping: [JSONPath] = [])
        -> PushDecoder<Entry<T>>
    {
        push(.entries(type, at: path), keeping: keeping)
    }

    /// A push decoder for each value that `path` matches.
    public func pushMatches<T: Decodable>(_ type: T.Type, at path: JSONPath, keeping: [JSONPath] = []) -> PushDecoder<T>
    {
        push(.matches(type, at: path), keeping: keeping)
    }

    /// A push decoder for JSON Lines, or for what `path` matches in each line.
    public func pushLines<T: Decodable>(_ type: T.Type, at path: JSONPath = .root) -> PushDecoder<T> {
        push(.lines(type, at: path))
    }
}

extension StreamDecoder {
    /// Streams the tokens of a document.
    ///
    /// With `allowingMultipleValues` further top-level values may follow the first, as for `values`.
    /// Paths start again at each.
    public func events(from source: JSONSource, allowingMultipleValues: Bool = false) throws -> DecodedStream<JSONEvent>
    {
        let framing: Framing = allowingMultipleValues ? .values(isIndexed: false) : .document
        return DecodedStream(pump: try EventPump(self, source: source, framing: framing))
    }
}
