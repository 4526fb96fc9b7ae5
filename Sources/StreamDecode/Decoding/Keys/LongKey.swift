/// A borrowed key of at least 16 bytes, which is compared a vector at a time.
struct LongKey {
    private let bytes: Bytes

    @inline(__always)
    init?(_ bytes: Bytes) {
        guard bytes.count >= ByteVector.count else { return nil }
        self.bytes = bytes
    }

    /// The same as that of its `KeyEnds`.
    @inline(__always)
    var hash: Int { KeyEnds.hash(head: bytes.word(at: 0), tail: bytes.word(at: bytes.count &- 8)) }

    @inline(__always)
    func matches(_ key: PaddedBytes) -> Bool {
        guard key.count == bytes.count else { return false }
        var index = bytes.count &- ByteVector.count
        while index > 0 {
            guard bytes.vector(at: index).equals(key.bytes.vector(at: index)) else { return false }
            index &-= ByteVector.count
        }
        return bytes.vector(at: 0).equals(key.bytes.vector(at: 0))
    }
}
