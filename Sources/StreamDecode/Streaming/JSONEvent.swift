/// One token of a document.
@nonexhaustive public enum JSONEvent: Hashable, Sendable {
    /// `{`.
    case startObject
    /// `}`.
    case endObject
    /// `[`.
    case startArray
    /// `]`.
    case endArray
    /// A member's key, as written.
    case key(String)
    /// A string value.
    case string(String)
    /// A number, with all its digits.
    case number(JSONNumber)
    /// `true` or `false`.
    case bool(Bool)
    /// `null`.
    case null
}

extension DecodedStream where Element == JSONEvent {
    /// The path of the last event's value: for a key, of the value that follows it, and for an end, of the container.
    public var path: JSONPath { pump.lock.withLock { (pump as? EventPump)?.path ?? .root } }

    /// The offset of the last event's first byte.
    public var byteOffset: Int { pump.lock.withLock { (pump as? EventPump)?.byteOffset ?? 0 } }
}

/// Hands over the tokens of a document, and knows the path of the last one.
final class EventPump: Pump<JSONEvent> {
    private let reader: EventReader
    private let onRepair: (@Sendable (Repair) -> Void)?
    /// The current key at each depth of the reader.
    private var keys: [String] = [""]
    private var lastKind: Event.Kind = .null
    private var failure: (any Error)?
    private(set) var byteOffset: Int = 0

    init(_ decoder: StreamDecoder, source: JSONSource, framing: Framing) throws {
        var options = decoder.readingOptions
        let input = TextInput(try source.open(&options), options: options)
        self.reader = EventReader(input: input, framing: framing, options: options)
        self.onRepair = decoder.onRepair
    }

    var path: JSONPath {
        let levels = zip(reader.containers, keys).dropLast(lastKind.isContainer ? 1 : 0).dropFirst()
        return JSONPath(levels.map { $0.isObject ? .key($1) : .index(max($0.count - 1, 0)) })
    }

    override func produce() throws -> JSONEvent? {
        if let failure { throw failure }
        guard let event = try reader.peek() else { return nil }
        reader.advance()
        (lastKind, byteOffset) = (event.kind, event.tokenStart)
        if event.kind.isContainer { keys.append("") }
        if event.kind.isEnd { keys.removeLast() }
        switch event.kind {
        case .object: return .startObject
        case .objectEnd: return .endObject
        case .array: return .startArray
        case .arrayEnd: return .endArray
        case .key:
            keys[reader.depth] = reader.window.repairedString(of: event)
            return .key(try string(event))
        case .string: return .string(try string(event))
        case .number, .nonFiniteNumber: return .number(JSONNumber(reader.window.view.token(at: reader.index - 1)))
        case .true, .false: return .bool(event.kind == .true)
        case .null, .brokenLine, .openString: return .null
        }
    }

    private func string(_ event: Event) throws -> String {
        let token = reader.window.token(of: event)
        if let string = token.string { return string }
        let standIn = StandIn(text: token.text.bytes, among: reader.options.standIns)
        guard reader.options.replacesInvalidUnicode, standIn == nil else {
            let error =
                standIn?.error(at: Location(path.components))
                ?? reader.window.invalidUnicodeError(for: event, path: path)
            failure = error
            reader.close()
            throw error
        }
        onRepair?(Repair(replacingUnicodeIn: token, at: path, offset: byteOffset, model: nil))
        return token.repairedString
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
