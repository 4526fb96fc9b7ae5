extension UInt8 {
    @inline(__always)
    var isDigit: Bool { self &- 0x30 < 10 }

    @inline(__always)
    var isJSONWhitespace: Bool { self == 0x20 || self == 0x0A || self == 0x0D || self == 0x09 }

    var isASCIILetter: Bool { (self | 0x20) &- 0x61 < 26 }

    var continuesJSON5Number: Bool { isDigit || isASCIILetter || self == 0x2B || self == 0x2D || self == 0x2E }

    @inline(__always)
    var hexDigitValue: UInt8? {
        if isDigit { return self - 0x30 }
        let letter = (self | 0x20) &- 0x61
        return letter < 6 ? letter + 10 : nil
    }
}

extension Unicode.Scalar {
    var needsEscape: Bool { misleadsReader || self == "\"" || self == "\\" }

    /// Whether it can break, reorder or hide a line of text: controls, direction marks and line separators.
    var misleadsReader: Bool {
        switch value {
        case ..<0x20, 0x7F...0x9F, 0x061C, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }
}

extension String {
    /// The string as a JSON literal, which is also safe to print.
    var quotedAsJSON: String { String(joining: "\"", escaping { $0.needsEscape }, "\"") }

    /// A message that may have text from the input in it, on one line and safe to print.
    var printable: String { escaping { $0.misleadsReader } }

    @inline(__always)
    private func escaping(_ isEscaped: (Unicode.Scalar) -> Bool) -> String {
        guard unicodeScalars.contains(where: isEscaped) else { return self }
        var text = ""
        for scalar in unicodeScalars {
            switch scalar {
            case _ where !isEscaped(scalar): text.unicodeScalars.append(scalar)
            case "\"", "\\": text += "\\\(scalar)"
            case "\n": text += "\\n"
            case "\r": text += "\\r"
            case "\t": text += "\\t"
            default: text += "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
            }
        }
        return text
    }

    /// The start of some input, short enough for a message.
    init(excerptOf bytes: some Collection<UInt8>) {
        let limit = 32
        // Four bytes more than can be shown, so that no shown character is a cut one.
        let scalars = String(decoding: bytes.prefix(limit * 4 + 4), as: UTF8.self).unicodeScalars
        self = String(scalars.prefix(limit)) + (scalars.count > limit ? "…" : "")
    }
}
