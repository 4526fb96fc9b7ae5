/// The keys of an object and the kinds of their values, and the same for the objects in it, each hashed to a bit.
struct Signature {
    /// The first half is for its own members.
    private var bits: SIMD8<UInt64> = .zero

    var count: Int { bits.indices.reduce(0) { $0 + bits[$1].nonzeroBitCount } }
    var own: Signature { Signature(bits: SIMD8(lowHalf: bits.lowHalf, highHalf: .zero)) }
    var isEmpty: Bool { bits == .zero }

    /// `Hasher` would give other bits, and so perhaps other models, in each run.
    static func hash(of key: String) -> UInt64 {
        key.utf8.reduce(0x9E37_79B9) { ($0 ^ UInt64($1)) &* 0x0100_0000_01B3 }
    }

    /// - Parameter form: A number for the value's kind, or 0 for the key alone.
    mutating func add(keyHash: UInt64, form: UInt64) {
        let bit = ((keyHash &+ form) &* 0x9E37_79B9_7F4A_7C15) >> 56
        bits[Int(bit >> 6)] |= 1 << (bit & 63)
    }

    mutating func add(keyHash: UInt64, holding inner: Signature) {
        let turn = SIMD4(repeating: keyHash % 63 + 1)
        bits.highHalf |= inner.bits.lowHalf &<< turn | inner.bits.lowHalf &>> (64 &- turn)
    }

    func union(_ other: Signature) -> Signature { Signature(bits: bits | other.bits) }
    func intersection(_ other: Signature) -> Signature { Signature(bits: bits & other.bits) }
    func subtracting(_ other: Signature) -> Signature { Signature(bits: bits & ~other.bits) }
}
