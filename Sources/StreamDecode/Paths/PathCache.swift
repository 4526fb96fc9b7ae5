/// The paths that models spell out for every record, parsed once.
struct PathCache {
    private var entries: [(text: String, path: JSONPath)] = []
    private var positions: [String: Int] = [:]
    /// The one after that which was asked for last. Records ask in the same order, which needs no hashing.
    private var next: Int = 0

    mutating func path(parsing text: String) -> JSONPath {
        if next == entries.count { next = 0 }
        if entries.isEmpty || entries[next].text != text { next = positions[text] ?? add(text) }
        next += 1
        return entries[next - 1].path
    }

    private mutating func add(_ text: String) -> Int {
        // A path may hold a part of the data.
        if entries.count == 1024 { self = PathCache() }
        positions[text] = entries.count
        entries.append((text, JSONPath(stringLiteral: text)))
        return entries.count - 1
    }
}

/// The characters that mean something in a path: `.`, `[`, `]`, `*` and the backquote.
@usableFromInline
enum PathPunctuation {
    /// Whether any of eight bytes is one of them. For a literal key the compiler works this out.
    @inlinable @inline(always)
    static func occurs(in word: UInt64) -> Bool {
        // Subtracting 1 from each byte sets the top bit of one that was zero, and of none unless one was.
        func zeroBytes(_ word: UInt64) -> UInt64 { (word &- 0x0101_0101_0101_0101) & ~word }
        func bytes(equalTo byte: UInt64) -> UInt64 { zeroBytes(word ^ byte &* 0x0101_0101_0101_0101) }
        let found =
            bytes(equalTo: 0x2E) | bytes(equalTo: 0x5B) | bytes(equalTo: 0x5D) | bytes(equalTo: 0x2A)
            | bytes(equalTo: 0x60)
        return !found.isASCII
    }

    /// Like the `occurs` above, for a whole text. Its pieces overlap where it is not a whole number of them.
    @inline(__always)
    static func occurs(in text: Bytes) -> Bool {
        guard text.count >= ByteVector.count else {
            let key = SearchKey(text)
            return occurs(in: key.head) || occurs(in: key.tail)
        }
        var index = text.count &- ByteVector.count
        while index > 0 {
            guard marks(in: text.vector(at: index)).isEmpty else { return true }
            index &-= ByteVector.count
        }
        return !marks(in: text.vector(at: 0)).isEmpty
    }

    @inline(__always)
    static func marks(in vector: ByteVector) -> ByteVector.Matches {
        vector.matches(0x2E) | vector.matches(0x5B) | vector.matches(0x5D) | vector.matches(0x2A) | vector.matches(0x60)
    }
}
