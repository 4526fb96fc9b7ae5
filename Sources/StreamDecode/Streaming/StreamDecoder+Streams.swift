extension StreamDecoder {
    /// Streams the elements of the array at `path`. With a wildcard, those of every match follow one another.
    ///
    /// `keeping` lists the paths of values around the records, for ``DecodedStream/kept(_:at:)``.
    public func elements<T: Decodable>(
        _ type: T.Type, from source: JSONSource, at path: JSONPath = .root, keeping: [JSONPath] = []
    ) throws -> DecodedStream<T> {
        try stream(.elements(at: path, keeping: keeping), from: source)
    }

    /// Streams the members of the object at `path`, duplicates included, with their keys as written.
    public func entries<T: Decodable>(
        _ type: T.Type, from source: JSONSource, at path: JSONPath = .root, keeping: [JSONPath] = []
    ) throws -> DecodedStream<Entry<T>> {
        try stream(.entries(at: path, keeping: keeping), from: source)
    }

    /// Streams JSON Lines: one value on each line that is not blank. A record's path starts with its index.
    public func lines<T: Decodable>(_ type: T.Type, from source: JSONSource) throws -> DecodedStream<T> {
        try stream(.topLevel(.lines), from: source)
    }

    /// Streams top-level values that follow one another, as `jq` prints them. A record's path starts with its index.
    public func values<T: Decodable>(_ type: T.Type, from source: JSONSource) throws -> DecodedStream<T> {
        try stream(.topLevel(.values(isIndexed: true)), from: source)
    }

    /// Streams each value that `path` matches, a null too. Branches that lack the rest of the path are skipped.
    public func matches<T: Decodable>(
        _ type: T.Type, from source: JSONSource, at path: JSONPath, keeping: [JSONPath] = []
    ) throws -> DecodedStream<T> {
        try stream(.matches(at: path, keeping: keeping), from: source)
    }

    /// Streams each value that `path` matches in each line of JSON Lines. Lines that lack the path are skipped.
    public func lines<T: Decodable>(_ type: T.Type, from source: JSONSource, at path: JSONPath) throws -> DecodedStream<
        T
    > {
        try stream(.topLevel(.lines, at: path), from: source)
    }

    /// Streams each value that `path` matches in each top-level value. Those that lack the path are skipped.
    public func values<T: Decodable>(_ type: T.Type, from source: JSONSource, at path: JSONPath) throws
        -> DecodedStream<T>
    {
        try stream(.topLevel(.values(isIndexed: true), at: path), from: source)
    }

    /// Streams the tokens of a document.
    ///
    /// With `allowingMultipleValues` further top-level values may follow the first, as for `values`.
    /// Paths start again at each.
    public func events(from source: JSONSource, allowingMultipleValues: Bool = false) throws -> DecodedStream<JSONEvent>
    {
        DecodedStream(
            pump: try EventPump(
                self, source: source, framing: allowingMultipleValues ? .values(isIndexed: false) : .document
            ))
    }

    /// Streams the same elements, errors and repairs as `elements`, in the same order, but builds them on all cores.
    ///
    /// The models' initialisers, and custom strategies, run on other threads and a little ahead of the stream.
    public func parallelElements<T: Decodable & Sendable>(
        _ type: T.Type, from source: JSONSource, at path: JSONPath = .root
    ) throws -> DecodedStream<T> {
        DecodedStream(pump: try ParallelPump(self, .elements(at: path, keeping: []), source: source))
    }

    /// Streams the same records, errors and repairs as `lines`, in the same order, but parses and builds them on all cores.
    ///
    /// The models' initialisers, and custom strategies, run on other threads and a little ahead of the stream.
    public func parallelLines<T: Decodable & Sendable>(_ type: T.Type, from source: JSONSource) throws
        -> DecodedStream<T>
    {
        DecodedStream(pump: try ParallelPump(self, .topLevel(.lines), source: source))
    }

    private func stream<Record>(_ request: StreamRequest<Record>, from source: JSONSource) throws -> DecodedStream<
        Record
    > {
        DecodedStream(pump: try RecordPump(self, request, source: source))
    }
}
