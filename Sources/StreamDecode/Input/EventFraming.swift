/// Cuts text into server-sent events, as the WHATWG's HTML standard says, and writes each as `["name","id","data"]`.
struct EventFraming {
    /// Enough of a line that is passed over to show it in an error.
    private static var excerptBytes: Int { 256 }

    private enum Field {
        case data, event, id, retry, comment, unknown
    }

    private let lastData: String?
    private let maxBytes: Int
    /// The event's data so far, with a line feed after each line, and then the line that is being read.
    private var held: [UInt8] = []
    private var dataBytes: Int = 0
    private var name: [UInt8] = []
    private var id: [UInt8] = []
    private var position: TextPosition
    private var followsReturn: Bool = false
    private var hasField: Bool = false
    /// Where the text starts that the end of the input would cut off, or that is no event at all.
    private var pending: (position: TextPosition, excerpt: String)?
    /// Whether the event with `lastData` has come.
    private(set) var hasEnded: Bool = false

    init(until lastData: String?, maxBytes: Int, startingAt offset: Int) {
        (self.lastData, self.maxBytes) = (lastData, maxBytes)
        self.position = TextPosition(offset: offset, lineStart: offset)
    }

    mutating func read(_ text: Bytes, into output: inout [UInt8]) throws {
        var start = 0
        while start < text.count, !hasEnded {
            let end = text.firstLineBreak(from: start)
            try add(text.slice(start..<end))
            guard end < text.count else { return }
            if !followsReturn || text[end] != 0x0A {
                endLine(into: &output)
                position.line += 1
            }
            (followsReturn, start) = (text[end] == 0x0D, end + 1)
            position.offset += 1
            position.lineStart = position.offset
        }
    }

    /// Call it at the end of the input.
    mutating func finish() throws {
        var none: [UInt8] = []
        if held.count > dataBytes { endLine(into: &none) }
        guard !isLast else { return }
        if pending != nil { throw error(hasField ? .unfinishedEvent : .noEvents) }
        if let lastData { throw error(.missingLastEvent(lastData)) }
    }

    private var isLast: Bool { dataBytes > 0 && lastData?.utf8.elementsEqual(held[..<(dataBytes - 1)]) == true }

    /// That of the line that is being read, as far as it has come.
    private var field: Field {
        let line = held[dataBytes...]
        return switch String(decoding: line.prefix(6).prefix { $0 != UInt8(ascii: ":") }, as: UTF8.self) {
        case "data": .data
        case "event": .event
        case "id": .id
        case "retry": .retry
        case "": .comment
        default: .unknown
        }
    }

    /// Adds to the current line. Of a long one that says nothing only the start is kept.
    private mutating func add(_ text: Bytes) throws {
        guard !text.isEmpty else { return }
        let start = text.slice(0..<min(max(dataBytes + Self.excerptBytes - held.count, 0), text.count))
        held += start
        (followsReturn, position.offset) = (false, position.offset + text.count)
        let field = field
        if field == .unknown, !hasField, position.offset > max(maxBytes, Self.excerptBytes) {
            notePending()
            throw error(.noEvents)
        }
        guard field == .data || field == .event || field == .id else { return }
        guard held.count + text.count - start.count + name.count <= maxBytes else {
            notePending()
            throw error(.tooLargeToHold("an event", limit: maxBytes))
        }
        try makeRoom(for: held.count + text.count - start.count)
        held += text.slice(start.count..<text.count)
    }

    /// Growing copies what is held, so the last step is taken early. Room that is not written to costs no memory.
    private mutating func makeRoom(for count: Int) throws {
        guard count > held.capacity else { return }
        let room = count > maxBytes / 4 ? maxBytes + Self.excerptBytes : count * 2
        try OutOfMemory.check(count: room, stride: 1)
        held.reserveCapacity(room)
    }

    private mutating func endLine(into output: inout [UInt8]) {
        guard held.count > dataBytes else { return dispatch(into: &output) }
        let (field, line) = (field, dataBytes..<held.count)
        var start = held[line].firstIndex(of: UInt8(ascii: ":")).map { $0 + 1 } ?? held.count
        if start < held.count, held[start] == UInt8(ascii: " ") { start += 1 }
        if field != .unknown, !hasField { (hasField, pending) = (true, nil) }
        if field == .data || field == .event || field == .unknown && !held[line].allSatisfy(\.isJSONWhitespace) {
            notePending()
        }
        if field == .event { name = Array(held[start...]) }
        if field == .id, !held[start...].contains(0) { id = Array(held[start...]) }
        guard field == .data else { return held.removeSubrange(line) }
        held.removeSubrange(dataBytes..<start)
        held.append(0x0A)
        dataBytes = held.count
    }

    private mutating func dispatch(into output: inout [UInt8]) {
        hasEnded = isLast
        if dataBytes > 0, !hasEnded {
            for (lead, text) in [("[\"", name[...]), ("\",\"", id[...]), ("\",\"", held.dropLast())] {
                output += lead.utf8
                for byte in text {
                    if byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\") { output.append(UInt8(ascii: "\\")) }
                    output.append(byte)
                }
            }
            output += "\"]".utf8
        }
        held.removeAll(keepingCapacity: held.capacity < 1 << 20)
        (dataBytes, name) = (0, [])
        if hasField { pending = nil }
    }

    private mutating func notePending() {
        guard pending == nil else { return }
        let start = TextPosition(offset: position.lineStart, line: position.line, lineStart: position.lineStart)
        pending = (start, String(excerptOf: held[dataBytes...].prefix(Self.excerptBytes)))
    }

    private func error(_ fault: Fault) -> DecodingError {
        JSONSyntaxError(fault, at: pending?.position ?? position, path: .root, before: pending?.excerpt ?? "")
            .asDecodingError
    }
}
