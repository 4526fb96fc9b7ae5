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

    /// As `GrowingBuffer.reserve`.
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
