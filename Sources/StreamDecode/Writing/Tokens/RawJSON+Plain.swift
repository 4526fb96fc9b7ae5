extension RawJSON {
    /// The text if it is RFC 8259, and otherwise its tokens with nothing between them but what JSON needs.
    func plainText(nonFinite: (Double) throws -> [UInt8]) throws -> OwnedBytes {
        let window = try parsed()
        var (plain, isUnchanged) = ([UInt8](), true)
        var previous: Event?
        for event in window.events.elements {
            if let previous {
                let needsComma = !previous.kind.isContainer && !event.kind.isEnd
                let separator: StaticString = previous.kind == .key ? ":" : needsComma ? "," : ""
                plain += Bytes(separator)
                isUnchanged =
                    isUnchanged
                    && window.bytes(in: previous.tokenEnd..<event.tokenStart).trimmed.equals(Bytes(separator))
            }
            let token = window.bytes(in: event.tokenStart..<event.tokenEnd)
            if event.kind == .nonFiniteNumber {
                plain += try nonFinite(NumberText(token).nonFiniteValue)
                isUnchanged = false
            } else {
                let start = plain.count
                if event.kind.isText {
                    plain.append(quoting: window.view.text(of: event).bytes)
                } else {
                    plain += event.isLoose ? Array(NumberText(token).plainText.utf8) : Array(token)
                }
                isUnchanged = isUnchanged && plain[start...].elementsEqual(token)
            }
            previous = event
        }
        return isUnchanged ? text : OwnedBytes(plain)
    }
}

extension [UInt8] {
    /// Adds a string of JSON5 as one of JSON. What is JSON already stays as it is, broken Unicode too.
    fileprivate mutating func append(quoting text: Bytes) {
        append(UInt8(ascii: "\""))
        var isEscaped = false
        for byte in text {
            switch Unicode.Scalar(byte) {
            case "'" where isEscaped: self[count - 1] = byte
            case "x" where isEscaped: self += "u00".utf8
            case "\"" where !isEscaped: self += #"\""#.utf8
            case "\r": self += (isEscaped ? "r" : #"\r"#).utf8
            case "\n": self += (isEscaped ? "n" : #"\n"#).utf8
            case ..<" ": self += String(Unicode.Scalar(byte)).quotedAsJSON.utf8.dropFirst().dropLast()
            default: append(byte)
            }
            isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
        }
        append(UInt8(ascii: "\""))
    }
}
