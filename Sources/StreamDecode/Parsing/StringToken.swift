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
        withUnescapedBytes { String(decoding: $0, as: UTF8.self) }
    }

    /// The start of the string, in quotes, for a message.
    var excerpt: String { withUnescapedBytes { String(excerptOf: $0) }.quotedAsJSON }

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
        guard hasEscapes else { return body(bytes) }
        // No escape is shorter than what it stands for.
        return WritableBytes.temporary(count: bytes.count) { output in
            var (read, written) = (0, 0)
            func put(_ byte: UInt8) {
                output.write(byte, at: written)
                written += 1
            }
            while read < bytes.count {
                let plainEnd = bytes.index(ofByte: 0x5C, from: read) ?? bytes.count
                output.write(bytes.slice(read..<plainEnd), at: written)
                written += plainEnd - read
                guard plainEnd < bytes.count else { break }
                let escape = escape(at: plainEnd)
                if let scalar = escape.scalar { UTF8.encode(scalar, into: put) } else { put(0xFF) }
                read = plainEnd + escape.length
            }
            return body(output.written(written))
        }
    }

    private var unescapedString: String? {
        @inline(never) get { withUnescapedBytes(\.validString) }
    }

    private func escape(at index: Int) -> (scalar: Unicode.Scalar?, length: Int) {
        guard let unit = codeUnit(at: index) else {
            return (UInt8(escapeLetter: bytes[index + 1]).map(Unicode.Scalar.init), 2)
        }
        guard 0xD800..<0xDC00 ~= unit, let low = codeUnit(at: index + 6), 0xDC00..<0xE000 ~= low else {
            return (Unicode.Scalar(unit), 6)
        }
        return (Unicode.Scalar(0x10000 + (unit - 0xD800) << 10 + (low - 0xDC00)), 12)
    }

    private func codeUnit(at index: Int) -> UInt32? {
        guard index + 6 <= bytes.count, bytes[index] == 0x5C, bytes[index + 1] == UInt8(ascii: "u") else { return nil }
        return bytes[index + 2..<index + 6].reduce(0) { $0 << 4 | UInt32($1.hexDigitValue ?? 0) }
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
