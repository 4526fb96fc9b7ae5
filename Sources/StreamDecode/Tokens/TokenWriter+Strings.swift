// Strings and keys. They are copied 16 bytes at a time, and the zeros that pad the last of those stop the search for a
// byte to escape.
extension TokenWriter {
    /// A longer text is written in pieces, since room is made for six times its length.
    private static var pieceBytes: Int { 4096 }

    @inline(never)
    mutating func write(_ string: String) throws {
        try write(quoting: string, before: ",")
    }

    /// A key with its colon. Returns the hash that `write(plainKey:mayBePath:)` would.
    @inline(__always)
    mutating func write(compact key: ShortKey) throws -> UInt64 {
        try buffer.append(upTo: 24) {
            $0.put("\"")
            $0.put(word: key.low, keeping: 8)
            $0.put(word: key.high, keeping: 8)
            $0.takeBack(16 &- key.count)
            $0.put(word: 0x3A22, keeping: 2)
        }
        return Self.hash((key.low, key.high), after: 0)
    }

    @inline(__always)
    private static func hash(_ words: (low: UInt64, high: UInt64), after hash: UInt64) -> UInt64 {
        let product = (hash ^ words.low ^ 0x9E37_79B9_7F4A_7C15).multipliedFullWidth(
            by: words.high ^ 0xD6E8_FEB8_6659_FD93)
        return product.high ^ product.low
    }

    /// Any key, with its colon.
    @inline(never)
    mutating func write(key: String) throws {
        try beginChild()
        try write(quoting: key, before: ":")
        if isPretty { try spaceColon() }
    }

    /// Writes a key that is ASCII and needs no escape, and returns a hash of it. For any other it returns nil, and what
    /// it has written must be taken back.
    ///
    /// - Parameter mayBePath: Whether to refuse the punctuation of a path too.
    @inline(__always)
    mutating func write(plainKey key: Bytes, mayBePath: Bool) throws -> UInt64? {
        try beginChild()
        let slash = escapedSlash
        let hash: UInt64? = try buffer.append(upTo: key.count &+ 24) { cursor in
            var (read, hash): (Int, UInt64) = (0, 0)
            cursor.put("\"")
            while true {
                let words = key.paddedWords(at: read)
                let vector = ByteVector(words: words)
                var unusual = vector.matchesEscaped(slash: slash) | vector.matches(atLeast: 0x80)
                if mayBePath { unusual = unusual | PathPunctuation.marks(in: vector) }
                hash = Self.hash(words, after: hash)
                let plainCount = unusual.first ?? ByteVector.count
                cursor.put(vector, keeping: plainCount)
                read &+= plainCount
                if read == key.count { break }
                if plainCount < ByteVector.count { return nil }
            }
            cursor.put("\"")
            cursor.put(":")
            return hash
        }
        if isPretty { try spaceColon() }
        return hash
    }

    @inline(__always)
    private mutating func write(quoting text: String, before separator: Unicode.Scalar) throws {
        if try text.withOwnBytes({ try write(quoting: $0, before: separator) }) != nil { return }
        try write(quotingBridged: text, before: separator)
    }

    @inline(never)
    private mutating func write(quotingBridged text: String, before separator: Unicode.Scalar) throws {
        try text.withBytes { try write(quoting: $0, before: separator) }
    }

    @inline(never)
    private mutating func write(quoting text: Bytes, before separator: Unicode.Scalar) throws {
        guard text.count <= Self.pieceBytes else { return try write(quotingLong: text, before: separator) }
        let slash = escapedSlash
        try buffer.append(upTo: OutputCursor.room(quoting: text)) {
            if !$0.put(quotingShort: text, slash: slash, before: separator) {
                $0.put(quoting: text, slash: slash, before: separator)
            }
        }
    }

    @inline(never)
    private mutating func write(quotingLong text: Bytes, before separator: Unicode.Scalar) throws {
        let slash = escapedSlash
        try buffer.append(upTo: 1) { $0.put("\"") }
        for start in stride(from: 0, to: text.count, by: Self.pieceBytes) {
            let piece = text.slice(start..<min(start + Self.pieceBytes, text.count))
            try buffer.append(upTo: OutputCursor.room(quoting: piece)) { $0.put(escaping: piece, slash: slash) }
        }
        try buffer.append(upTo: 2) {
            $0.put("\"")
            $0.put(separator)
        }
    }

    @inline(never)
    private mutating func spaceColon() throws {
        buffer.removeLast()
        try buffer.append(upTo: 3) { $0.put(Bytes(" : ")) }
    }
}

extension ByteVector {
    @inline(__always)
    fileprivate func matchesEscaped(slash: ByteVector) -> Matches {
        matches(below: 0x20) | matches(UInt8(ascii: "\"")) | matches(UInt8(ascii: "\\")) | matches(slash)
    }
}

extension OutputCursor {
    /// An escape takes up to six bytes, and the last store is a whole vector.
    @inline(__always)
    static func room(quoting text: Bytes) -> Int { text.count &* 6 &+ 24 }

    @inline(__always)
    mutating func put(quoting text: Bytes, slash: ByteVector, before separator: Unicode.Scalar) {
        put("\"")
        put(escaping: text, slash: slash)
        put(word: 0x22 | UInt64(separator.value) &<< 8, keeping: 2)
    }

    /// Like the `put` above, for up to 15 bytes that need no escape, with no loop. For any other text it returns false,
    /// and keeps nothing.
    @inline(__always)
    mutating func put(quotingShort text: Bytes, slash: ByteVector, before separator: Unicode.Scalar) -> Bool {
        guard text.count < ByteVector.count else { return false }
        let vector = text.paddedVector(at: 0)
        guard vector.matchesEscaped(slash: slash).first == text.count else { return false }
        put("\"")
        put(vector, keeping: text.count)
        put(word: 0x22 | UInt64(separator.value) &<< 8, keeping: 2)
        return true
    }

    /// Where a vector is read does not depend on the escapes before it, so the processor can work ahead.
    @inline(__always)
    fileprivate mutating func put(escaping text: Bytes, slash: ByteVector) {
        var read = 0
        while text.count &- read >= ByteVector.count {
            put(text.vector(at: read), of: text, at: read, count: ByteVector.count, slash: slash)
            read &+= ByteVector.count
        }
        let rest = text.count &- read
        if read > 0, case let last = text.vector(at: text.count &- ByteVector.count),
            last.matchesEscaped(slash: slash).isEmpty
        {
            // Its first bytes have been put as they are.
            takeBack(ByteVector.count &- rest)
            return put(last, keeping: ByteVector.count)
        }
        put(text.paddedVector(at: read), of: text, at: read, count: rest, slash: slash)
    }

    @inline(__always)
    private mutating func put(_ vector: ByteVector, of text: Bytes, at start: Int, count: Int, slash: ByteVector) {
        put(vector, keeping: count)
        var escapes = vector.matchesEscaped(slash: slash).indices
        while let place = escapes.next(), place < count {
            takeBack(count &- place)
            put(escapeFor: text[start &+ place])
            put(text.paddedVector(at: start &+ place &+ 1), keeping: count &- place &- 1)
        }
    }

    @inline(__always)
    private mutating func put(escapeFor byte: UInt8) {
        put("\\")
        switch byte {
        case 0x20...: put(byte)
        case 0x08: put("b")
        case 0x09: put("t")
        case 0x0A: put("n")
        case 0x0C: put("f")
        case 0x0D: put("r")
        default:
            put(Bytes("u00"))
            put(hexDigitsOf: byte, from: Bytes("0123456789abcdef"))
        }
    }

    @inline(__always)
    mutating func put(hexDigitsOf byte: UInt8, from digits: Bytes) {
        put(digits[Int(byte &>> 4)])
        put(digits[Int(byte & 15)])
    }
}

/// A key of up to 15 bytes of ASCII that needs no escape, as two words that are padded with zeros.
@usableFromInline
struct ShortKey {
    @usableFromInline let low: UInt64
    @usableFromInline let high: UInt64
    @usableFromInline let count: Int

    /// Nil for any other key, and for text that may be a path. For a literal the compiler works this out.
    @inlinable @inline(always)
    init?(_ text: String) {
        guard let key = SearchKey(short: text), key.count > 0 else { return nil }
        // Zeros would look like control characters.
        let head =
            key.count < 8 ? key.head | 0x4141_4141_4141_4141 &<< UInt64(truncatingIfNeeded: key.count &* 8) : key.head
        guard Self.isPlain(head), key.count <= 8 || Self.isPlain(key.tail) else { return nil }
        (low, count) = (key.head, key.count)
        high = key.count > 8 ? key.tail &>> UInt64(truncatingIfNeeded: (16 &- key.count) &* 8) : 0
    }

    /// Whether eight bytes of ASCII are all from `0` up, and none is a backslash or has a meaning in a path.
    @inlinable @inline(always)
    static func isPlain(_ word: UInt64) -> Bool {
        let hasBackslash = !(((word ^ 0x5C5C_5C5C_5C5C_5C5C) &- 0x0101_0101_0101_0101).isASCII)
        return (word &- 0x3030_3030_3030_3030).isASCII && !hasBackslash && !PathPunctuation.occurs(in: word)
    }
}
