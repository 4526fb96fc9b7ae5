extension ByteVector {
    /// Quotes, backslashes and control characters: all that a string does not hold as it stands.
    var endsOfPlainText: Matches { matches(below: 0x20) | matches(UInt8(ascii: "\"")) | matches(UInt8(ascii: "\\")) }
}

extension Bytes {
    /// The index of the next quote, backslash or control character, or `count`.
    func endOfPlainText(from start: Int) -> Int {
        firstIndex(from: start, vector: \.endsOfPlainText) { $0 < 0x20 || $0 == 0x22 || $0 == 0x5C }
    }

    /// The index of the next line feed or carriage return, or `count`.
    func firstLineBreak(from start: Int) -> Int {
        firstIndex(from: start, vector: { $0.matches(0x0A) | $0.matches(0x0D) }, byte: { $0 == 0x0A || $0 == 0x0D })
    }

    /// The length of the escape whose backslash is at `index`, or nil if it is invalid. It may be cut short.
    @inline(__always)
    func escapeLength(at index: Int) -> Int? {
        guard index &+ 1 < count, UInt8(escapeLetter: self[index &+ 1]) == nil else { return 2 }
        guard self[index &+ 1] == UInt8(ascii: "u") else { return nil }
        return (index &+ 2..<Swift.min(index &+ 6, count)).allSatisfy { self[$0].hexDigitValue != nil } ? 6 : nil
    }

    /// The text without the white space around it.
    var trimmed: Bytes {
        let start = firstIndex { !$0.isJSONWhitespace } ?? count
        return slice(start..<(lastIndex { !$0.isJSONWhitespace }.map { $0 + 1 } ?? count))
    }
}
