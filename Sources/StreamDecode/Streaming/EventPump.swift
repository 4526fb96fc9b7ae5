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
