/// Text that is always followed by `padding` zero bytes, so that a scan can load a whole word or vector from any place
/// in it, and stops at its end without counting. `PaddedBytes` come from here, or are padded alike.
struct PaddedText: ~Copyable {
    static var padding: Int { 32 }

    private var buffer: GrowingBuffer<UInt8>

    init(capacity: Int) {
        self.buffer = GrowingBuffer(capacity: capacity + Self.padding)
        setCount(0)
    }

    var count: Int { buffer.count }
    var capacity: Int { buffer.capacity - Self.padding }
    var bytes: Bytes { Bytes(start: buffer.elements.start, count: count) }

    /// Like `GrowingBuffer.reserve`.
    mutating func reserve(_ extra: Int) throws(OutOfMemory) {
        try buffer.reserve(extra + Self.padding)
    }

    mutating func append(_ added: Bytes) {
        _ = append(upTo: added.count) { $0.fill(from: added, at: 0) }
    }

    /// Adds what `fill` writes, which returns the number of bytes, or nil for none.
    mutating func append(upTo maxCount: Int, by fill: (WritableBytes) throws -> Int?) rethrows -> Int? {
        buffer.reserveOrTrap(maxCount + Self.padding)
        var added: Int?
        defer { setCount(count + (added ?? 0)) }
        added = try fill(WritableBytes(start: buffer.elements.start + count, count: maxCount))
        return added
    }

    mutating func removeFirst(_ removed: Int) {
        buffer.removeFirst(removed)
        setCount(count)
    }

    mutating func removeLast(_ removed: Int) {
        precondition(0...count ~= removed)
        setCount(count - removed)
    }

    private mutating func setCount(_ newCount: Int) {
        buffer.storage.slice(newCount..<newCount + Self.padding).start.initialize(repeating: 0, count: Self.padding)
        buffer.setCount(newCount)
    }
}

/// Some of a `PaddedText`, so that `PaddedText.padding` more bytes can be read after them.
///
/// Invariants: as for `Bytes`. Debug builds check that no load goes past the padding.
struct PaddedBytes {
    let bytes: Bytes

    init(_ text: borrowing PaddedText) {
        self.bytes = text.bytes
    }

    private init(part: Bytes) {
        self.bytes = part
    }

    /// Lends scratch text of up to `maxCount` bytes. `fill` may write into the padding too, and returns the length.
    @inline(__always)
    static func temporary<Result>(upTo maxCount: Int, fill: (WritableBytes) -> Int, _ body: (PaddedBytes) -> Result)
        -> Result
    {
        WritableBytes.temporary(count: maxCount + PaddedText.padding) { buffer in
            let text = buffer.prefix(maxCount).written(fill(buffer))
            (buffer.start + text.count).initializeMemory(as: UInt8.self, repeating: 0, count: PaddedText.padding)
            return body(PaddedBytes(part: text))
        }
    }

    var count: Int { bytes.count }

    /// The bytes with their padding.
    @inline(__always)
    var readable: Bytes { Bytes(start: bytes.start, count: count &+ PaddedText.padding) }

    @inline(__always)
    func slice(at index: Int, count sliceCount: Int) -> PaddedBytes {
        assert(index >= 0 && sliceCount >= 0 && index + sliceCount <= count)
        return PaddedBytes(part: Bytes(start: bytes.start + index, count: sliceCount))
    }

    /// Up to eight bytes from `index` on, with zeros for those past the end.
    @inline(__always)
    func word(at index: Int) -> UInt64 {
        let (word, rest) = (readable.word(at: index), count &- index)
        return rest >= 8 ? word : word & ((1 &<< UInt64(truncatingIfNeeded: rest &* 8)) &- 1)
    }

    var isASCII: Bool {
        @inline(__always) get {
            var index = 0
            while index &+ 8 < count {
                if !readable.word(at: index).isASCII { return false }
                index &+= 8
            }
            return word(at: index).isASCII
        }
    }

    /// The text, if it is ASCII of up to 15 bytes, which `String(decoding:as:)` would copy byte by byte.
    var shortASCIIString: String? {
        @inline(__always) get {
            guard count <= 15 else { return nil }
            let (head, tail) = (word(at: 0), count > 8 ? word(at: 8) : 0)
            guard (head | tail).isASCII else { return nil }
            return String(unsafeUninitializedCapacity: 15) { [count] buffer in
                let start = UnsafeMutableRawPointer(buffer.baseAddress.unsafelyUnwrapped)
                // Overlapping stores stall the load that follows, so the second is made only if it is needed.
                if count > 8 {
                    start.storeBytes(of: (head &>> 56 | tail &<< 8).littleEndian, toByteOffset: 7, as: UInt64.self)
                }
                start.storeBytes(of: head.littleEndian, as: UInt64.self)
                return count
            }
        }
    }
}

extension UInt64 {
    /// Whether all eight bytes are ASCII.
    @inlinable @inline(always)
    var isASCII: Bool { self & 0x8080_8080_8080_8080 == 0 }
}
