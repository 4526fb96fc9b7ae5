/// A key's length and its two ends, which for up to 16 bytes is the whole key, in registers.
@usableFromInline
struct KeyEnds {
    @usableFromInline let count: Int
    /// The first eight bytes, padded with zeros.
    @usableFromInline let head: UInt64
    /// The last eight bytes, or 0 when `head` holds them all.
    @usableFromInline let tail: UInt64

    /// Reads no byte outside `bytes`.
    @inlinable @inline(always)
    init(_ bytes: UnsafeBufferPointer<UInt8>) {
        count = bytes.count
        guard let start = UnsafeRawPointer(bytes.baseAddress), count > 0 else {
            (head, tail) = (0, 0)
            return
        }
        if count >= 8 {
            head = start.word(at: 0)
            tail = count > 8 ? start.word(at: count &- 8) : 0
        } else if count >= 4 {
            head = start.halfWord(at: 0) | start.halfWord(at: count &- 4) &<< ((count &- 4) &* 8)
            tail = 0
        } else {
            head = start.placedByte(at: 0) | start.placedByte(at: count &>> 1) | start.placedByte(at: count &- 1)
            tail = 0
        }
    }

    /// Returns nil unless the key is ASCII and its ends are all of it. For a literal the compiler works this out.
    @inlinable @inline(always)
    init?(short key: String) {
        guard let ends = key.utf8.withContiguousStorageIfAvailable({ KeyEnds($0) }), ends.count <= 16,
            (ends.head | ends.tail) & 0x8080_8080_8080_8080 == 0
        else { return nil }
        self = ends
    }

    /// The ends of a key after which eight more bytes are readable.
    @inline(__always)
    init(padded start: UnsafePointer<UInt8>, count: Int) {
        self.count = count
        self.head = start.paddedWord(count: count)
        self.tail = count > 8 ? UnsafeRawPointer(start).word(at: count &- 8) : 0
    }

    /// 24 well-mixed bits.
    @inline(__always)
    var hash: Int {
        let product = (head ^ 0x9E37_79B9_7F4A_7C15).multipliedFullWidth(by: tail ^ 0xD6E8_FEB8_6659_FD93)
        return Int(truncatingIfNeeded: (product.high ^ product.low) &* 0x9E37_79B9_7F4A_7C15 &>> 40)
    }

    /// Compares with the ends of a key of the same length, after which eight more bytes must be readable.
    @inline(__always)
    func matches(padded other: UnsafePointer<UInt8>) -> Bool {
        other.paddedWord(count: count) == head && (count <= 8 || UnsafeRawPointer(other).word(at: count &- 8) == tail)
    }
}
