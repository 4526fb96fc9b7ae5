/// A key's length and its two ends, which for up to 16 bytes is the whole key, in registers.
@usableFromInline
struct KeyEnds: Equatable, BitwiseCopyable {
    /// The position that a search returns if it needs the key's text.
    @inlinable static var undecided: Int { -4 }

    @usableFromInline let count: Int
    /// The first eight bytes, padded with zeros.
    @usableFromInline let head: UInt64
    /// The last eight bytes, or 0 when `head` holds them all.
    @usableFromInline let tail: UInt64

    /// For a key of which only a length is given.
    init(count: Int) {
        (self.count, head, tail) = (count, 0, 0)
    }

    /// Reads no byte outside `key`.
    @inlinable @inline(always)
    init(_ key: UnsafeRawBufferPointer) {
        count = key.count
        if count >= 8 {
            head = key.word(at: 0)
            tail = count > 8 ? key.word(at: count &- 8) : 0
        } else if count >= 4 {
            head = key.halfWord(at: 0) | key.halfWord(at: count &- 4) &<< ((count &- 4) &* 8)
            tail = 0
        } else {
            head = count == 0 ? 0 : key.placed(0) | key.placed(count &>> 1) | key.placed(count &- 1)
            tail = 0
        }
    }

    /// Returns nil unless the key is ASCII of up to 15 bytes. For a literal the compiler works this out.
    @inlinable @inline(always)
    init?(short key: String) {
        let ends = key.utf8.withContiguousStorageIfAvailable {
            $0.count <= 15 ? KeyEnds(UnsafeRawBufferPointer($0)) : nil
        }
        guard case let ends?? = ends, (ends.head | ends.tail).isASCII else { return nil }
        self = ends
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
    }

    @inline(__always)
    var hash: Int { Self.hash(head: head, tail: tail) }

    /// The top of a product depends on every bit, and swapping the bytes brings it to where a table looks.
    @inline(__always)
    static func hash(head: UInt64, tail: UInt64) -> Int {
        Int(truncatingIfNeeded: ((head &+ tail &* 9) &* 0x9E37_79B9_7F4A_7C15).byteSwapped)
    }

    @inline(__always)
    private var headMask: UInt64 { count >= 8 ? .max : (1 &<< UInt64(truncatingIfNeeded: count &* 8)) &- 1 }

    /// Whether `key` has the same length and ends.
    @inline(__always)
    func matches(_ key: PaddedBytes) -> Bool {
        key.count == count && key.readable.word(at: 0) & headMask == head
            && (count <= 8 || key.bytes.word(at: count &- 8) == tail)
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

extension Bytes {
    /// Tests every byte, eight at a time, some of them twice. Fewer than eight come with zeros.
    @inline(__always)
    func anyWord(satisfies test: (UInt64) -> Bool) -> Bool {
        guard count >= 8 else { return test(KeyEnds(self).head) }
        var index = 0
        while index &+ 8 < count {
            if test(word(at: index)) { return true }
            index &+= 8
        }
        return test(word(at: count &- 8))
    }
}
