/// Memory that is lent out to be filled.
///
/// Invariants: it is used only during the call that it was passed to, and no byte is read before it has been written.
struct WritableBytes {
    let start: UnsafeMutableRawPointer
    let count: Int

    /// Lends scratch memory, from the stack if it is little.
    static func temporary<Result>(count: Int, _ body: (WritableBytes) throws -> Result) rethrows -> Result {
        try withUnsafeTemporaryAllocation(byteCount: max(count, 1), alignment: 1) {
            try body(WritableBytes(start: $0.baseAddress.unsafelyUnwrapped, count: count))
        }
    }

    func prefix(_ maxCount: Int) -> WritableBytes {
        WritableBytes(start: start, count: min(count, maxCount))
    }

    /// The first bytes, which have been written.
    func written(_ writtenCount: Int) -> Bytes {
        Bytes(start: start, count: count).slice(0..<writtenCount)
    }

    @inline(__always)
    func write(_ byte: UInt8, at index: Int) {
        precondition(index >= 0 && index < count)
        start.storeBytes(of: byte, toByteOffset: index, as: UInt8.self)
    }

    @inline(__always)
    func write(_ vector: ByteVector, at index: Int) {
        precondition(index >= 0 && index <= count &- ByteVector.count)
        start.storeBytes(of: vector.lanes, toByteOffset: index, as: SIMD16<UInt8>.self)
    }

    func write(_ bytes: Bytes, at index: Int) {
        precondition(index >= 0 && bytes.count <= count - index)
        (start + index).copyMemory(from: bytes.start, byteCount: bytes.count)
    }

    /// Copies as much of `source`, from `offset`, as fits, and returns the number of bytes.
    func fill(from source: Bytes, at offset: Int) -> Int {
        let first = min(offset, source.count)
        let part = source.slice(first..<first + min(count, source.count - first))
        write(part, at: 0)
        return part.count
    }
}
