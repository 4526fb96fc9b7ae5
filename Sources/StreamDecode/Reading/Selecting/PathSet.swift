/// Some of a selector's paths, by their indices. It allocates nothing, since there is one for each step.
struct PathSet: Sequence, IteratorProtocol {
    static var capacity: Int { UInt64.bitWidth }

    private var bits: UInt64 = 0

    var isEmpty: Bool { bits == 0 }

    mutating func insert(_ index: Int) { bits |= 1 << index }
    mutating func remove(_ index: Int) { bits &= ~(1 << index) }

    mutating func next() -> Int? {
        guard bits != 0 else { return nil }
        defer { bits &= bits - 1 }
        return bits.trailingZeroBitCount
    }
}
