/// The end of a buffer's text while one writer adds to it. Generated code puts a key here without a call.
///
/// Invariants: it is used only until the buffer is touched in another way, and `take(upTo:)` tells the buffer what was
/// added. Unless `isFull`, there is room for `spareBytes` more, and no more than that is put before the next test.
@usableFromInline
struct OpenEnd: BitwiseCopyable {
    /// The room for a key of up to `maxKeyBytes` and any number, or a short string.
    static var spareBytes: Int { 256 }
    @inlinable static var maxKeyBytes: Int { 128 }

    @usableFromInline var next: UnsafeMutableRawPointer
    /// The last address at which it is not full. For a small buffer that lies before the start.
    @usableFromInline let limit: Int

    @inlinable @inline(always)
    var isFull: Bool { limit &- Int(bitPattern: next) < 0 }

    /// Whether this many bytes fit, where the last test has found the end not full.
    @inline(__always)
    func hasRoom(for count: Int) -> Bool { count <= limit &- Int(bitPattern: next) &+ Self.spareBytes }

    /// The key in quotes, and its colon. For a literal the compiler makes a few stores of this.
    @inlinable @inline(always)
    mutating func put(_ key: LiteralKey) {
        precondition(key.count <= Self.maxKeyBytes)
        next.storeBytes(of: 0x22, as: UInt8.self)
        (next + 1).copyMemory(from: key.start, byteCount: key.count)
        (next + key.count + 1).storeBytes(of: UInt16(0x3A22).littleEndian, as: UInt16.self)
        next += key.count &+ 3
    }

    /// `[],` after a key.
    @inlinable @inline(always)
    mutating func putEmptyArray() {
        next.storeBytes(of: UInt32(0x2C_5D5B).littleEndian, as: UInt32.self)
        next += 3
    }

    /// Adds what `fill` writes. It may take back `revisable` bytes, which the text must have.
    @inline(__always)
    mutating func append<Result>(upTo maxCount: Int, revisable: Int = 0, by fill: (inout OutputCursor) -> Result)
        -> Result
    {
        assert(hasRoom(for: maxCount))
        let start = (next - revisable).assumingMemoryBound(to: UInt8.self)
        var cursor = OutputCursor(room: BufferView(start: start, count: maxCount &+ revisable), index: revisable)
        let result = fill(&cursor)
        next += cursor.index &- revisable
        return result
    }
}

extension GrowingBuffer<UInt8> {
    /// - Parameter fullCount: The length at which the end is full, if the buffer has room for more.
    @inline(__always)
    func openEnd(fullAt fullCount: Int) -> OpenEnd {
        let start = UnsafeMutableRawPointer(elements.start)
        return OpenEnd(
            next: start + count, limit: Int(bitPattern: start) &+ Swift.min(capacity &- OpenEnd.spareBytes, fullCount))
    }

    @inline(__always)
    mutating func take(upTo end: OpenEnd) { setCount(end.next - UnsafeMutableRawPointer(elements.start)) }
}
