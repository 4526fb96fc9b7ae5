/// Values that are decoded one at a time, as they are asked for. It can be read once.
///
/// Records that are complete before a fault are handed over before its error is thrown, and after an error every call
/// throws it again. Dropping the stream stops the reading and releases its file and threads.
///
/// After an error every call throws it again. A stream that runs to its end has checked the rest of the document. From
/// a pipe, a record is handed over as soon as it is complete, which for a bare number or a line needs the byte after
/// it. Calling the stream from inside one of its own callbacks throws, except for ``kept(_:at:)``.
public struct DecodedStream<Element> {
    let pump: Pump<Element>

    /// The next value, or nil once the rest of the input has been checked.
    public func next() throws -> Element? {
        try pump.next()
    }

    /// Calls `body` with each remaining value.
    public func forEach(_ body: (Element) throws -> Void) throws {
        while let element = try next() { try releasingTemporaries { try body(element) } }
    }

    /// All the remaining values.
    public func collect() throws -> [Element] {
        var elements: [Element] = []
        while let element = try next() { elements.append(element) }
        return elements
    }

    /// The remaining values, for `for … in`. An error is the last of them.
    public var results: some Sequence<Result<Element, any Error>> {
        sequence(state: false) { hasFailed -> Result<Element, any Error>? in
            guard !hasFailed else { return nil }
            do {
                return try next().map(Result.success)
            } catch {
                hasFailed = true
                return .failure(error)
            }
        }
    }

    /// The value at one of the paths that were passed as `keeping:`.
    ///
    /// It is the latest match before the end of the record that was last handed over, and after the stream's end the
    /// latest of all. It is nil until there is one, when the match is null, and once a wildcard moves on. Each match is
    /// decoded once for a type, so asking again is cheap, and gives the same instance of a class.
    public func kept<Value: Decodable>(_ type: Value.Type, at path: JSONPath) throws -> Value? {
        try pump.lock.withLock { try pump.kept(type, at: path) }
    }

    /// The remaining values in arrays of `size`, or of 1 if that is less. The last may be shorter, and an error comes
    /// after it.
    public func batches(of size: Int) -> DecodedStream<[Element]> {
        DecodedStream<[Element]>(pump: BatchPump(pump, size: size))
    }

    /// The records that have been neither handed over nor dropped, for ``JSONSource/part(_:of:)``. It stays valid after
    /// an error and at the end. It is nil for `events`, with `assumesTopLevelDictionary`, and unless
    /// the source is a regular file.
    ///
    /// For a file that grows it includes a last record that was only half written. A bare number at the file's end
    /// looks whole, so it is handed over, and resuming throws if it has grown.
    public var remainder: FilePart? { pump.lock.withLock { pump.unread } }
}

/// Calls from several threads take turns. The stream's source belongs to it, and must not be used elsewhere meanwhile.
extension DecodedStream: @unchecked Sendable where Element: Sendable {}
