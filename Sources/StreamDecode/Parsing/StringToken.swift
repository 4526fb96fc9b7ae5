/// The text between the quotes of a string or key, whose escapes the parser has already checked.
struct StringToken {
    let text: PaddedBytes
    let hasEscapes: Bool

    private var bytes: Bytes { text.bytes }

    /// The string, or nil if it is not valid Unicode.
    @inline(__always)
    var string: String? {
        hasEscapes ? unescapedString : text.shortASCIIString ?? text.validString
    }

    /// The string with U+FFFD for whatever is not valid Unicode.
    var repairedString: String {
        string ?? withUnescapedBytes { String(decoding: $0, as: UTF8.self) }
    }

    /// The start of the string, in quotes, for a message.
    var excerpt: String { withUnescapedBytes { String(excerptOf: $0) }.quotedAsJSON }

    var isIndex: Bool { withUnescapedBytes(\.spellsIndex) }

    /// Why `string` is nil, and the index of the first byte to blame.
    var defect: (fault: Fault, index: Int) {
        var parser = Unicode.UTF8.ForwardParser()
        var iterator = bytes.makeIterator()
        var index = 0
        while case .valid(let encoded) = parser.parseScalar(from: &iterator) { index += encoded.count }
        if index < bytes.count { return (.invalidUTF8, index) }
        index = 0
        while let backslash = bytes.index(ofByte: 0x5C, from: index) {
            let escape = escape(at: backslash)
            if escape.scalar == nil { return (.brokenSurrogate, backslash) }
            index = backslash + escape.length
        }
        return (.invalidUTF8, 0)
    }

    /// Calls `body` with the escapes resolved. A broken surrogate becomes 0xFF, which is never valid UTF-8.
    func withUnescapedBytes<Result>(_ body: (Bytes) -> Result) -> Result {
        hasEscapes ? withUnescapedText { body($0.bytes) } : body(bytes)
    }

    private var unescapedString: String? {
        @inline(never) get { withUnescapedText(\.validString) }
    }

    @inline(__always)
    private func withUnescapedText<Result>(_ body: (PaddedBytes) -> Result) -> Result {
        // No escape is shorter than what it stands for.
        PaddedBytes.temporary(upTo: bytes.count, fill: unescape(into:), body)
    }

    /// Copies whole vectors, so `output` needs room for one more than the text. Returns the length.
    @inline(never)
    private func unescape(into output: WritableBytes) -> Int {
        var (read, written) = (0, 0)
        @inline(__always) func put(_ byte: UInt8) {
            output.write(byte, at: written)
            written &+= 1
        }
        while read < bytes.count {
            let vector = text.readable.vector(at: read)
            output.write(vector, at: written)
            let plainCount = min(vector.matches(0x5C).first ?? ByteVector.count, bytes.count &- read)
            (read, written) = (read &+ plainCount, written &+ plainCount)
            while read < bytes.count, bytes[read] == 0x5C {
                let escape = escape(at: read)
                if let scalar = escape.scalar { scalar.forEachUTF8Byte(put) } else { put(0xFF) }
                read &+= escape.length
            }
        }
        return written
    }

    @inline(__always)
    private func escape(at index: Int) -> (scalar: Unicode.Scalar?, length: Int) {
        guard let unit = codeUnit(at: index) else {
            return UInt8(escapeLetter: bytes[index &+ 1]).map { (Unicode.Scalar($0), 2) } ?? json5Escape(at: index)
        }
        guard 0xD800..<0xDC00 ~= unit, let low = codeUnit(at: index &+ 6), 0xDC00..<0xE000 ~= low else {
            return (Unicode.Scalar(unit), 6)
        }
        return (Unicode.Scalar(0x10000 + (unit - 0xD800) << 10 + (low - 0xDC00)), 12)
    }

    /// An escaped line break stays in the string, as it does in Foundation.
    @inline(never)
    private func json5Escape(at index: Int) -> (scalar: Unicode.Scalar?, length: Int) {
        guard bytes[index + 1] == UInt8(ascii: "x") else { return (Unicode.Scalar(bytes[index + 1]), 2) }
        return (bytes.slice(index..<index + 4).hexEscapedScalar, 4)
    }

    @inline(__always)
    private func codeUnit(at index: Int) -> UInt32? {
        guard index &+ 6 <= bytes.count, bytes[index] == 0x5C, bytes[index &+ 1] == UInt8(ascii: "u") else {
            return nil
        }
        // A letter has bit 6, and its value less 9 in the low four.
        let digits = UInt32(truncatingIfNeeded: bytes.halfWord(at: index &+ 2)).byteSwapped
        let values = (digits & 0x0F0F_0F0F) &+ (digits &>> 6 & 0x0101_0101) &* 9
        let pairs = (values | values &>> 4) & 0x00FF_00FF
        return (pairs | pairs &>> 8) & 0xFFFF
    }
}

extension Bytes {
    /// Whether this key is written as PHP writes an index.
    var spellsIndex: Bool { 1...19 ~= count && allSatisfy(\.isDigit) && (count == 1 || self[0] != 0x30) }
}

extension Unicode.Scalar {
    /// Like `UTF8.encode`, in a form that is inlined.
    @inline(__always)
    fileprivate func forEachUTF8Byte(_ body: (UInt8) -> Void) {
        guard value >= 0x80 else { return body(UInt8(truncatingIfNeeded: value)) }
        let following: UInt32 = value < 0x800 ? 1 : value < 0x10000 ? 2 : 3
        body(UInt8(truncatingIfNeeded: 0xFF80 &>> following | value &>> (following &* 6)))
        for place in (0..<following).reversed() {
            body(UInt8(truncatingIfNeeded: 0x80 | value &>> (place &* 6) & 0x3F))
        }
    }
}

extension EventView {
    @inline(__always)
    func stringToken(of event: Event) -> StringToken {
        StringToken(text: text(of: event), hasEscapes: event.hasEscapes)
    }
}

extension Window {
    func token(of event: Event) -> StringToken {
        view.stringToken(of: event)
    }

    func repairedString(of event: Event) -> String {
        token(of: event).repairedString
    }

    /// The error for a string or key that is not valid Unicode.
    func invalidUnicodeError(for event: Event, path: JSONPath) -> DecodingError {
        let defect = token(of: event).defect
        return syntaxError(defect.fault, at: event.offset + defect.index, path: path).asDecodingError
    }
}
