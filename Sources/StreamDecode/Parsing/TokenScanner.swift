/// Finds the end of one string, number, word or comment. It resumes where it stopped, so a token that arrives in many
/// pieces is scanned once. Indices count from the token's first byte.
struct TokenScanner {
    enum Outcome {
        case complete(length: Int)
        case incomplete
        case invalid(Fault, index: Int)
    }

    private enum NumberState {
        case start, minus, zero, integer, point, fraction, exponentMark, exponentSign, exponent

        var isComplete: Bool { self == .zero || self == .integer || self == .fraction || self == .exponent }

        func next(_ byte: UInt8) -> NumberState? {
            switch (self, Unicode.Scalar(byte)) {
            case (.start, "-"): .minus
            case (.start, "0"), (.minus, "0"): .zero
            case (.start, "1"..."9"), (.minus, "1"..."9"), (.integer, "0"..."9"): .integer
            case (.zero, "."), (.integer, "."): .point
            case (.point, "0"..."9"), (.fraction, "0"..."9"): .fraction
            case (.zero, "e"), (.zero, "E"), (.integer, "e"), (.integer, "E"), (.fraction, "e"), (.fraction, "E"):
                .exponentMark
            case (.exponentMark, "+"), (.exponentMark, "-"): .exponentSign
            case (.exponentMark, "0"..."9"), (.exponentSign, "0"..."9"), (.exponent, "0"..."9"): .exponent
            default: nil
            }
        }
    }

    private var numberState: NumberState = .start
    // These can be set only for `TokenScanner+JSON5.swift`.
    var scanned: Int = 0
    var hasEscapes: Bool = false

    mutating func string(_ bytes: Bytes, syntax: SyntaxOptions) -> Outcome {
        while true {
            scanned = bytes.endOfPlainText(from: max(scanned, 1))
            guard scanned < bytes.count else { return .incomplete }
            switch Unicode.Scalar(bytes[scanned]) {
            case "\"": return .complete(length: scanned + 1)
            case ..<" " where syntax.contains(.controlCharacters): scanned += 1
            case "\n", "\r": return .invalid(.lineBreakInString, index: scanned)
            case "\\":
                hasEscapes = true
                guard let length = bytes.escapeLength(at: scanned) else {
                    return .invalid(.invalidEscape, index: scanned)
                }
                guard scanned + length <= bytes.count else { return .incomplete }
                scanned += length
            default: return .invalid(.controlCharacter, index: scanned)
            }
        }
    }

    /// Takes the longest number that it can, as the tokenizers do, so that all see the same tokens.
    mutating func number(_ bytes: Bytes, endsWithInput: Bool) -> Outcome {
        while scanned < bytes.count, let next = numberState.next(bytes[scanned]) {
            numberState = next
            scanned += 1
        }
        if scanned == bytes.count, !(endsWithInput && numberState.isComplete) { return .incomplete }
        return numberState.isComplete ? .complete(length: scanned) : .invalid(.invalidNumber, index: scanned)
    }

    func word(_ word: String, in bytes: Bytes) -> Outcome {
        guard zip(word.utf8, bytes).allSatisfy(==) else { return .invalid(.noValue, index: 0) }
        return bytes.count < word.utf8.count ? .incomplete : .complete(length: word.utf8.count)
    }

    mutating func comment(_ bytes: Bytes, endsWithInput: Bool) -> Outcome {
        guard bytes.count > 1 || endsWithInput else { return .incomplete }
        defer { scanned = bytes.count }
        switch bytes.dropFirst().first.map(Unicode.Scalar.init) {
        case "/":
            let end = bytes.firstLineBreak(from: scanned)
            if end < bytes.count { return .complete(length: end + 1) }
            return endsWithInput ? .complete(length: bytes.count) : .incomplete
        case "*":
            var from = max(scanned, 3)
            while let slash = bytes.index(ofByte: UInt8(ascii: "/"), from: from) {
                if bytes[slash - 1] == UInt8(ascii: "*") { return .complete(length: slash + 1) }
                from = slash + 1
            }
            return .incomplete
        default: return .invalid(.unexpected(expecting: "// or /* to start a comment"), index: 0)
        }
    }
}
