import StreamDecode

/// How a file's first value ends, and the arrays that its keys lead to, as far as a quick look shows.
struct Outline {
    enum End {
        case ofDocument, secondValue
        /// Not within the look, but the file is no JSON Lines.
        case later
        case unknown
    }

    private static let lookBytes: Int = 16 << 20
    private static let maxArrays: Int = 10

    private(set) var end: End = .ofDocument
    private(set) var arrays: [JSONPath] = []

    init(_ start: inout FileStart, decoder: StreamDecoder, isOneValue: Bool) throws {
        // A pipe is waited for only until its first line has ended.
        var (line, wantedBytes) = (try start.firstLine(upTo: decoder.limits.maxRecordBytes), 0)
        while line == .unknown, !start.isWhole, wantedBytes < Self.lookBytes {
            wantedBytes += Self.lookBytes / 4
            _ = try start.source(upTo: wantedBytes)
            line = try start.firstLine(upTo: decoder.limits.maxRecordBytes)
        }
        let source = try start.source(upTo: wantedBytes)
        var maxBytes = Self.lookBytes
        if case .ends(let offset) = line { maxBytes = max(maxBytes, offset) }
        let hasEnded = try? read(decoder.events(from: source, allowingMultipleValues: !isOneValue), upTo: maxBytes)
        // An error in a whole file is met again, and reported, when the records are read.
        if !(hasEnded ?? start.isWhole) { end = line == .unknown && !isOneValue ? .unknown : .later }
    }

    /// Returns false if it has stopped inside the first value.
    private mutating func read(_ events: DecodedStream<JSONEvent>, upTo maxBytes: Int) throws -> Bool {
        // Nil for an array.
        var keys: [String?] = []
        var hasBegun = false
        while let event = try events.next() {
            guard !hasBegun || !keys.isEmpty else {
                end = .secondValue
                return true
            }
            hasBegun = true
            if event == .startArray, arrays.count < Self.maxArrays, !keys.contains(nil) {
                arrays.append(JSONPath(keys.map { .key($0 ?? "") }))
            }
            if case .key(let key) = event { keys[keys.count - 1] = key }
            if event.depthChange > 0 { keys.append(nil) }
            if event.depthChange < 0 { keys.removeLast() }
            if !keys.isEmpty, events.byteOffset > maxBytes { return false }
        }
        return true
    }
}
