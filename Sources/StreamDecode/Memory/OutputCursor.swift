/// The place where the next bytes of a buffer go.
///
/// Invariants: it is used only during the call that it was passed to, and stays within the room that was asked for
/// there. A word or vector is stored whole, so it needs that room even where fewer of its bytes are kept. Debug builds
/// check every store.
struct OutputCursor {
    private let room: BufferView<UInt8>
    private(set) var index: Int

    /// Only the types that own memory make one.
    @inline(__always)
    init(room: BufferView<UInt8>, index: Int) {
        self.room = room
        self.index = index
    }

    @inline(__always)
    mutating func put(_ byte: UInt8) { store(byte, keeping: 1) }

    @inline(__always)
    mutating func put(_ character: Unicode.Scalar) { put(UInt8(truncatingIfNeeded: character.value)) }

    /// The lowest bytes of a word, the lowest first.
    @inline(__always)
    mutating func put(word: UInt64, keeping count: Int = 8) { store(word.littleEndian, keeping: count) }

    @inline(__always)
    mutating func put(_ vector: ByteVector, keeping count: Int) { store(vector.lanes, keeping: count) }

    @inline(__always)
    mutating func put(_ bytes: Bytes) {
        assert(index + bytes.count <= room.count)
        UnsafeMutableRawPointer(room.start + index).copyMemory(from: bytes.start, byteCount: bytes.count)
        index &+= bytes.count
    }

    /// Takes back bytes that were put during this call.
    @inline(__always)
    mutating func takeBack(_ count: Int) { index &-= count }

    /// There must be a last byte.
    @inline(__always)
    func ends(with character: Unicode.Scalar) -> Bool { room[index &- 1] == character.value }

    /// Takes back the last byte if it is this one. There must be a last byte.
    @inline(__always)
    mutating func remove(last character: Unicode.Scalar) -> Bool {
        guard ends(with: character) else { return false }
        index &-= 1
        return true
    }

    @inline(__always)
    private mutating func store<Value: BitwiseCopyable>(_ value: Value, keeping count: Int) {
        assert(index + MemoryLayout<Value>.size <= room.count && 0...MemoryLayout<Value>.size ~= count)
        UnsafeMutableRawPointer(room.start).storeBytes(of: value, toByteOffset: index, as: Value.self)
        index &+= count
    }
}

extension GrowingBuffer<UInt8> {
    var bytes: Bytes { Bytes(start: elements.start, count: count) }

    /// Adds what `fill` writes.
    @inline(__always)
    mutating func append<Result>(upTo maxCount: Int, by fill: (inout OutputCursor) -> Result) throws -> Result {
        if capacity &- count < maxCount { try makeRoom(for: maxCount) }
        var cursor = OutputCursor(room: BufferView(start: elements.start, count: count &+ maxCount), index: count)
        let result = fill(&cursor)
        setCount(cursor.index)
        return result
    }

    @inline(never)
    private mutating func makeRoom(for extra: Int) throws {
        try reserve(extra)
    }
}

extension String {
    /// The text that `fill` writes.
    @inline(__always)
    init(upTo maxCount: Int, by fill: (inout OutputCursor) -> Void) {
        self.init(unsafeUninitializedCapacity: maxCount) { buffer in
            let room = BufferView(start: buffer.baseAddress.unsafelyUnwrapped, count: maxCount)
            var cursor = OutputCursor(room: room, index: 0)
            fill(&cursor)
            return cursor.index
        }
    }
}

/// The end of a buffer's text while one writer adds to it.
///
/// Invariants: it is used only until the buffer is touched in another way, and `take(upTo:)` tells the buffer what was
/// added. Unless `isFull`, there is room for `spareBytes` more, and no more than that is put before the next test.
struct OpenEnd: BitwiseCopyable {
    /// The room for a key of up to `PaddedKey.maxCount` bytes and any number, or a short string.
    static var spareBytes: Int { 256 }

    fileprivate var next: UnsafeMutableRawPointer
    /// The last address at which it is not full. For a small buffer that lies before the start.
    fileprivate let limit: Int

    @inline(__always)
    var isFull: Bool { limit &- Int(bitPattern: next) < 0 }

    /// Whether this many bytes fit, where the last test has found the end not full.
    @inline(__always)
    func hasRoom(for count: Int) -> Bool { count <= limit &- Int(bitPattern: next) &+ Self.spareBytes }

    /// The key in quotes, and its colon.
    @inline(__always)
    mutating func put(_ padded: PaddedKey) {
        let (source, target, count) = (UnsafeRawPointer(padded.literal.start), next + 1, padded.literal.count)
        @inline(__always) func copyVector(at offset: Int) {
            let vector = source.loadUnaligned(fromByteOffset: offset, as: SIMD16<UInt8>.self)
            target.storeBytes(of: vector, toByteOffset: offset, as: SIMD16<UInt8>.self)
        }
        next.storeBytes(of: 0x22, as: UInt8.self)
        copyVector(at: 0)
        // With a bound that it knows, the compiler makes tests of this loop. Otherwise it would prepare for a long one.
        for offset in stride(from: 16, to: PaddedKey.maxCount, by: 16) {
            guard offset < count else { break }
            copyVector(at: offset)
        }
        target.storeBytes(of: UInt16(0x3A22).littleEndian, toByteOffset: count, as: UInt16.self)
        next += count &+ 3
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
