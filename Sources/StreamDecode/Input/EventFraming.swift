/// Cuts text into server-sent events, as the WHATWG's HTML standard says, and writes each as `["name",7,"data"]`. The
/// number stands for its id in `EventIDs`.
struct EventFraming {
    /// Enough of a line that is passed over to find a server's error in it.
    private static var excerptBytes: Int { 64 << 10 }

    private enum Field {
        case data, event, id, retry, comment, error, unknown
    }

    private let lastData: String?
    private let maxBytes: Int
    /// The event's data so far, with a line feed after each line, and then the line that is being read.
    private var held: [UInt8] = []
    private var dataBytes: Int = 0
    private var name: [UInt8] = []
    private var id: String?
    private let ids: EventIDs
    private var position: TextPosition
    private var followsReturn: Bool = false
    private var hasField: Bool = false
    /// Where the text starts that the end of the input would cut off, or that is no event at all.
    private var pending: (position: TextPosition, excerpt: String)?
    /// The start of JSON that stands between the fields, and may be a server's error.
    private var bareJSON: (position: TextPosition, text: [UInt8])?
    /// Whether the event with `lastData` has come.
    private(set) var hasEnded: Bool = false

    init(until lastData: String?, ids: EventIDs, maxBytes: Int, startingAt offset: Int) {
        (self.lastData, self.ids, self.maxBytes) = (lastData, ids, maxBytes)
        self.position = TextPosition(offset: offset, lineStart: offset)
    }

    mutating func read(_ text: Bytes, into output: inout [UInt8]) throws {
        var start = 0
        while start < text.count, !hasEnded {
            let end = text.firstLineBreak(from: start)
            try add(text.slice(start..<end))
            guard end < text.count else { return }
            if !followsReturn || text[end] != 0x0A {
                try endLine(into: &output)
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
        let isLineCut = held.count > dataBytes
        if isLineCut { try endLine(into: &none) }
        try endBareJSON(as: isLineCut && hasField ? .unfinishedServerError : .serverError)
        guard !isLast else { return }
        if pending != nil { throw error(hasField ? .unfinishedEvent : .noEvents) }
        if let lastData { throw error(.missingLastEvent(lastData)) }
    }

    private var isLast: Bool { dataBytes > 0 && lastData?.utf8.elementsEqual(held[..<(dataBytes - 1)]) == true }

    /// The field of the line that is being read, as far as it has come.
    private var field: Field {
        let line = held[dataBytes...]
        return switch String(decoding: line.prefix(6).prefix { $0 != UInt8(ascii: ":") }, as: UTF8.self) {
        case "data": .data
        case "event": .event
        case "id": .id
        case "retry": .retry
        case "error": .error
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
        if field == .unknown, !hasField, position.offset > max(maxBytes, 256) {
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

    private mutating func endLine(into output: inout [UInt8]) throws {
        guard held.count > dataBytes else {
            try endBareJSON(as: .serverError)
            return dispatch(into: &output)
        }
        let (field, line) = (field, dataBytes..<held.count)
        var start = held[line].firstIndex(of: UInt8(ascii: ":")).map { $0 + 1 } ?? held.count
        if start < held.count, held[start] == UInt8(ascii: " ") { start += 1 }
        try field == .unknown ? addBareJSON(held[line]) : endBareJSON(as: .serverError)
        if field == .error, !["", "null", "false"].contains(where: { $0.utf8.elementsEqual(held[start...]) }) {
            throw serverError(.serverError, at: lineStart, text: held[start...])
        }
        if field != .unknown, !hasField { (hasField, pending) = (true, nil) }
        if field == .data || field == .event || field == .unknown && !held[line].allSatisfy(\.isJSONWhitespace) {
            notePending()
        }
        if field == .event { name = Array(held[start...]) }
        if field == .id, !held[start...].contains(0) {
            id = start < held.count ? String(decoding: held[start...], as: UTF8.self) : nil
        }
        guard field == .data else { return held.removeSubrange(line) }
        held.removeSubrange(dataBytes..<start)
        held.append(0x0A)
        dataBytes = held.count
    }

    private mutating func dispatch(into output: inout [UInt8]) {
        hasEnded = isLast
        if dataBytes > 0, !hasEnded {
            for (lead, text) in [("[\"", name[...]), ("\",\(id.map(ids.add) ?? 0),\"", held.dropLast())] {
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

    private mutating func addBareJSON(_ line: ArraySlice<UInt8>) throws {
        let text = line.drop(while: \.isJSONWhitespace)
        if bareJSON == nil, text.first.map("{[".utf8.contains) == true { bareJSON = (lineStart, []) }
        bareJSON?.text += text
        if bareJSON?.text.count ?? 0 >= Self.excerptBytes { try endBareJSON(as: .serverError) }
    }

    private mutating func endBareJSON(as fault: Fault) throws {
        guard let (start, text) = bareJSON.take() else { return }
        let key = #""error""#.utf8
        for mark in text.indices where text[mark...].starts(with: key) {
            let rest = text[(mark + key.count)...].drop(while: \.isJSONWhitespace)
            let value = rest.dropFirst().drop(while: \.isJSONWhitespace)
            guard rest.first == UInt8(ascii: ":"), !value.starts(with: "null".utf8), !value.starts(with: "false".utf8)
            else { continue }
            throw serverError(fault, at: start, text: text[(mark < 100 ? 0 : mark)...])
        }
    }

    private func serverError(_ fault: Fault, at start: TextPosition, text: ArraySlice<UInt8>) -> DecodingError {
        JSONSyntaxError(fault, at: start, path: .root, before: String(decoding: text.prefix(400), as: UTF8.self))
            .asDecodingError
    }

    private var lineStart: TextPosition {
        TextPosition(offset: position.lineStart, line: position.line, lineStart: position.lineStart)
    }

    private mutating func notePending() {
        if pending == nil { pending = (lineStart, String(excerptOf: held[dataBytes...].prefix(Self.excerptBytes))) }
    }

    private func error(_ fault: Fault) -> DecodingError {
        JSONSyntaxError(fault, at: pending?.position ?? position, path: .root, before: pending?.excerpt ?? "")
            .asDecodingError
    }
}
