extension UInt8 {
    /// The byte that a backslash followed by `letter` stands for in JSON.
    @inline(__always)
    init?(escapeLetter letter: UInt8) {
        switch Unicode.Scalar(letter) {
        case "\"", "\\", "/": self = letter
        case "b": self = 0x08
        case "f": self = 0x0C
        case "n": self = 0x0A
        case "r": self = 0x0D
        case "t": self = 0x09
        default: return nil
        }
    }

    @inline(__always)
    var isDigit: Bool { self &- 0x30 < 10 }

    @inline(__always)
    var isJSONWhitespace: Bool { self == 0x20 || self == 0x0A || self == 0x0D || self == 0x09 }

    @inline(__always)
    var hexDigitValue: UInt8? {
        if isDigit { return self - 0x30 }
        let letter = (self | 0x20) &- 0x61
        return letter < 6 ? letter + 10 : nil
    }
}

extension Unicode.Scalar {
    /// Quotes, backslashes, and the control characters that a terminal would act on.
    var needsEscape: Bool { value < 0x20 || 0x7F...0x9F ~= value || self == "\"" || self == "\\" }
}

extension String {
    /// The string as a JSON literal, which is also safe to print.
    var quotedAsJSON: String {
        guard unicodeScalars.contains(where: \.needsEscape) else { return String(joining: "\"", self, "\"") }
        var quoted = "\""
        for scalar in unicodeScalars {
            switch scalar {
            case _ where !scalar.needsEscape: quoted.unicodeScalars.append(scalar)
            case "\"", "\\": quoted += "\\\(scalar)"
            case "\n": quoted += "\\n"
            case "\r": quoted += "\\r"
            case "\t": quoted += "\\t"
            default: quoted += "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
            }
        }
        return quoted + "\""
    }

    /// The start of some input, short enough for a message.
    init(excerptOf bytes: some Collection<UInt8>) {
        let limit = 32
        // Four bytes more than can be shown, so that no shown character is a cut one.
        let scalars = String(decoding: bytes.prefix(limit * 4 + 4), as: UTF8.self).unicodeScalars
        self = String(scalars.prefix(limit)) + (scalars.count > limit ? "…" : "")
    }
}
