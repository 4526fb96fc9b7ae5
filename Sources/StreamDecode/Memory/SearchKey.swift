/// A key in the form that is quickest to compare: its length and its two ends, which fit in registers.
///
///     "elevation_ft"    count 12, head "elevatio", tail "ation_ft"
///
/// Invariant: a key of more than 16 bytes borrows its text, and is used only while that lives.
@usableFromInline
struct SearchKey {
    @usableFromInline let count: Int
    /// The first eight bytes, padded with zeros.
    @usableFromInline let head: UInt64
    /// The last eight bytes, or 0 when `head` holds them all.
    @usableFromInline let tail: UInt64
    /// The text, or nil when the two ends hold it all.
    @usableFromInline let longText: UnsafeRawPointer?

    /// Reads no byte outside `key`.
    @inlinable @inline(always)
    init(_ key: UnsafeRawBufferPointer) {
        count = key.count
        if count >= 8 {
            head = key.word(at: 0)
        } else if count >= 4 {
            head = key.halfWord(at: 0) | key.halfWord(at: count &- 4) &<< ((count &- 4) &* 8)
        } else {
            head = count == 0 ? 0 : key.placed(0) | key.placed(count &>> 1) | key.placed(count &- 1)
        }
        tail = count > 8 ? key.word(at: count &- 8) : 0
        longText = count > 16 ? key.baseAddress : nil
    }

    /// Returns nil unless the key is ASCII of up to 15 bytes. For a literal the compiler works this out.
    @inlinable @inline(always)
    init?(short key: String) {
        let made = key.utf8.withContiguousStorageIfAvailable {
            $0.count <= 15 ? SearchKey(UnsafeRawBufferPointer($0)) : nil
        }
        guard case let made?? = made, (made.head | made.tail).isASCII else { return nil }
        self = made
    }

    /// A short key from its parts. The compiler can see that it has no text, and leaves out the code for that.
    init(count: Int, head: UInt64, tail: UInt64) {
        assert(count <= 16)
        (self.count, self.head, self.tail, self.longText) = (count, head, tail, nil)
    }

    @inline(__always)
    init(_ key: Bytes) {
        self.init(UnsafeRawBufferPointer(start: key.start, count: key.count))
    }

    @inline(__always)
    init(_ key: PaddedBytes) {
        self.count = key.count
        self.head = key.word(at: 0)
        self.tail = count > 8 ? key.bytes.word(at: count &- 8) : 0
        self.longText = count > 16 ? key.bytes.start : nil
    }

    var text: String { withBytes { String(decoding: $0, as: UTF8.self) } }
    var isASCII: Bool { (head | tail).isASCII && middleSatisfies { word, _ in word.isASCII } }

    /// The top of a product depends on every bit, and swapping the bytes brings it to where a table looks.
    var hashOfEnds: UInt32 { UInt32(truncatingIfNeeded: ((head &+ tail &* 9) &* 0x9E37_79B9_7F4A_7C15).byteSwapped) }

    /// For a table that may hold many keys that differ only in the middle, such as URLs.
    var hash: UInt32 {
        var hash = hashOfEnds
        _ = middleSatisfies { word, _ in
            hash = hash &* 31 &+ UInt32(truncatingIfNeeded: (word &* 0x9E37_79B9_7F4A_7C15).byteSwapped)
            return true
        }
        return hash
    }

    func matches(_ key: PaddedBytes) -> Bool {
        let headMask: UInt64 = count >= 8 ? .max : (1 &<< UInt64(truncatingIfNeeded: count &* 8)) &- 1
        guard key.count == count, key.readable.word(at: 0) & headMask == head else { return false }
        return count <= 8 || key.bytes.word(at: count &- 8) == tail && middleSatisfies { $0 == key.bytes.word(at: $1) }
    }

    func withBytes<Result>(_ body: (Bytes) -> Result) -> Result {
        if let longText { return body(Bytes(start: longText, count: count)) }
        let rest = tail >> ((16 - count) * 8)
        return withUnsafePointer(to: (head.littleEndian, rest.littleEndian)) { body(Bytes(start: $0, count: count)) }
    }

    /// Tests the bytes between the two ends, eight at a time, each word with its index.
    private func middleSatisfies(_ test: (UInt64, Int) -> Bool) -> Bool {
        guard let longText else { return true }
        var index = 8
        repeat {
            guard test(Bytes(start: longText, count: count).word(at: index), index) else { return false }
            index &+= 8
        } while index &+ 8 < count
        return true
    }
}

// `Bytes` has these too, but cannot be inlined into another module, where a literal key becomes constants.
extension UnsafeRawBufferPointer {
    @inlinable
    func word(at index: Int) -> UInt64 {
        UInt64(littleEndian: loadUnaligned(fromByteOffset: index, as: UInt64.self))
    }

    @inlinable
    func halfWord(at index: Int) -> UInt64 {
        UInt64(UInt32(littleEndian: loadUnaligned(fromByteOffset: index, as: UInt32.self)))
    }

    /// One byte, where it stands in a word.
    @inlinable
    func placed(_ index: Int) -> UInt64 {
        UInt64(self[index]) &<< (index &* 8)
    }
}
