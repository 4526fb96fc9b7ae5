/// A member that answers to a name. Where several do, as `id` and `ID` under `.ignoreCase`, the least one wins.
struct KeyCandidate: Comparable, BitwiseCopyable {
    /// It loses to every member.
    static var nobody: KeyCandidate { KeyCandidate(bits: .max) }

    /// From the top down: whether it is a null that loses, its rank, its position.
    private let bits: UInt64

    /// Nil for `nobody`.
    var position: Int? { self == .nobody ? nil : Int(UInt32(truncatingIfNeeded: bits)) }

    /// Whether no later member could beat it.
    var isUnbeatable: Bool { bits >> 32 == 0 }

    static func < (left: KeyCandidate, right: KeyCandidate) -> Bool { left.bits < right.bits }
}

extension KeyCandidate {
    init(rank: UInt16, isLosingNull: Bool, position: Int) {
        let strength = UInt64(rank) | (isLosingNull ? 1 << 16 : 0)
        self.init(bits: strength << 32 | UInt64(UInt32(truncatingIfNeeded: position)))
    }
}
