/// Large containers that wait outside the buffer while the levels around them are sorted or rewritten.
///
/// Otherwise each level would copy all those inside it. In the buffer each has a ticket: a string of the byte 0xFF, which no
/// written text has, and a number.
final class ParkedTexts {
    private static var mark: UInt8 { 0xFF }

    private var texts: [[UInt8]] = []

    /// Whether a text is so large, and lies so deep, that parking it pays.
    static func isWorthwhile(byteCount: Int, depth: Int) -> Bool { depth >= 8 && byteCount >= 4096 }

    /// Returns its ticket.
    func park(_ text: [UInt8]) -> [UInt8] {
        texts.append(text)
        return [UInt8(ascii: "\""), Self.mark] + "\(texts.count - 1)\"".utf8
    }

    /// What a ticket stands for. Any other text is returned as it is.
    func text(for ticket: [UInt8]) -> [UInt8] {
        ticket.count > 2 && ticket[1] == Self.mark ? texts[Self.number(in: ticket.dropFirst(2)).value] : ticket
    }

    /// Passes on the pieces of a text, with those of each parked one in the place of its ticket.
    func restore(_ text: [UInt8], to write: (Bytes) throws -> Void) rethrows {
        var pending = [text[...]]
        while let rest = pending.popLast() {
            try rest.withBytes { bytes in
                let mark = bytes.firstIndex(from: 0, vector: { $0.matches(Self.mark) }, byte: { $0 == Self.mark })
                guard mark < bytes.count else { return try write(bytes) }
                try write(bytes.slice(0..<mark - 1))
                let number = Self.number(in: rest.dropFirst(mark + 1))
                pending += [rest.dropFirst(mark + number.digits + 2), texts[number.value][...]]
            }
        }
    }

    private static func number(in text: ArraySlice<UInt8>) -> (value: Int, digits: Int) {
        text.prefix(while: \.isDigit).reduce((0, 0)) { ($0.0 * 10 + Int($1 - UInt8(ascii: "0")), $0.1 + 1) }
    }
}

extension EncodingSession {
    /// Whether a level around the last one keeps its text from leaving, and will restore what is parked when it ends.
    var isInsideRewrittenLevel: Bool { levels.elements.dropLast().contains(where: isRewritten) }

    func isRewritten(_ level: Level) -> Bool { level.state == .drafted || sortsKeys && level.kind == .object }

    /// Whether the last level may leave tickets in its text.
    var mayPark: Bool { relay == nil && (output == nil || isInsideRewrittenLevel) }

    /// Writes a child of the last level, or its ticket.
    func write(parking text: [UInt8]) throws {
        var text = text
        if ParkedTexts.isWorthwhile(byteCount: text.count, depth: tokens.depth), "[{".utf8.contains(text[0]), mayPark {
            let parked = parked ?? ParkedTexts()
            (self.parked, text) = (parked, parked.park(text))
        }
        try text.withBytes { try tokens.write(json: $0) }
    }

    func restoreParked(from start: Int) throws {
        guard let parked else { return }
        let text = [UInt8](copying: tokens.text(start..<tokens.position))
        tokens.takeBack(to: start)
        try parked.restore(text) { piece in try tokens.buffer.append(upTo: piece.count) { $0.put(piece) } }
    }

    /// For when no ticket lies before `start`.
    @inline(never)
    func restoreAllParked(from start: Int) throws {
        try restoreParked(from: start)
        parked = nil
    }
}
