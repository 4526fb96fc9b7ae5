import StreamDecode

/// One way through the events of a user's file, or of a branch of it.
struct EventReading {
    var decoder: StreamDecoder
    var path: JSONPath = .root
    /// Whether to go line by line, so that a lenient decoder can pass over broken ones.
    var readsLines: Bool = false
    /// How much text to read from the first event on, if not all. Where a few long strings fill that, it reads more.
    var sampleBytes: Int?
    private(set) var topLevelValues: Int = 0

    /// Calls `body` with each event and its offset. In lines, keys come in sorted order and offsets are estimates.
    mutating func read(_ source: JSONSource, _ body: (JSONEvent, Int) -> Void) throws {
        var (branch, start, count) = (Branch(path), Int?.none, 0)
        defer { topLevelValues = branch.topLevelValues }
        func pass(_ event: JSONEvent, at offset: Int) {
            guard branch.contains(event) else { return }
            (start, count) = (start ?? offset, count + 1)
            body(event, offset)
        }
        var offset = 0
        guard readsLines else {
            let events = try decoder.events(from: source, allowingMultipleValues: true)
            while let event = try events.next() {
                offset = events.byteOffset
                pass(event, at: offset)
                if let sampleBytes, let start, offset - start >= sampleBytes * (count < 10_000 ? 64 : 1) { break }
            }
            return
        }
        try decoder.lines(JSONValue.self, from: source).forEach { $0.replay(at: &offset, pass) }
    }
}

extension JSONValue {
    fileprivate func replay(at offset: inout Int, _ body: (JSONEvent, Int) -> Void) {
        offset += (stringValue?.utf8.count ?? 0) + 4
        switch self {
        case .null: body(.null, offset)
        case .bool(let bool): body(.bool(bool), offset)
        case .number(let number): body(.number(number), offset)
        case .string(let text): body(.string(text), offset)
        case .array(let elements):
            body(.startArray, offset)
            for element in elements { element.replay(at: &offset, body) }
            body(.endArray, offset)
        case .object(let members):
            body(.startObject, offset)
            for (key, member) in members.sorted(by: { $0.key < $1.key }) {
                offset += key.utf8.count
                body(.key(key), offset)
                member.replay(at: &offset, body)
            }
            body(.endObject, offset)
        }
    }
}
