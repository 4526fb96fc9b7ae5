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
