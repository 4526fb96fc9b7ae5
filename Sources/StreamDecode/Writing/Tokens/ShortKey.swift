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
