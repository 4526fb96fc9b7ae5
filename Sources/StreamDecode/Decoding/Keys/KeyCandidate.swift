/// How strongly a member claims a name. The least claim wins.
struct KeyCandidate: Comparable {
    static var bitWidth: Int { 48 }

    /// From the top down: lost as a null, rank, position.
    let bits: UInt64

    var position: Int { Int(UInt32(truncatingIfNeeded: bits)) }

    /// Whether no later member could beat it.
    var isUnbeatable: Bool { bits >> 32 == 0 }

    static func < (left: KeyCandidate, right: KeyCandidate) -> Bool { left.bits < right.bits }
}

extension KeyCandidate {
    @inline(__always)
    init(rank: Int, isLosingNull: Bool, position: Int) {
        let strength = UInt64(truncatingIfNeeded: rank) | (isLosingNull ? 1 << 15 : 0)
        self.init(bits: strength << 32 | UInt64(UInt32(truncatingIfNeeded: position)))
    }
}
