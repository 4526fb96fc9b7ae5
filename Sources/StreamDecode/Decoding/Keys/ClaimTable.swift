/// The least claim to each name, in the order that the names came. For millions of names it takes much less time and
/// memory than a dictionary: it never hashes a name again, and needs no sorting to list them.
struct ClaimTable {
    /// At most, just after it has grown.
    static var bytesPerName: Int { 72 }

    private var entries: [(name: String, claim: KeyCandidate)] = []
    /// Half a name's hash above its entry's number, from 1; or 0. At most three quarters are in use.
    private var slots: [UInt64] = []
    /// The one after that which was asked for last.
    private var nextEntry: Int = 0
    /// False once a later member has won a name.
    private var isInOrder: Bool = true

    /// In the order of the members that have won them.
    var names: [String] {
        (isInOrder ? entries : entries.sorted { $0.claim.position < $1.claim.position }).map(\.name)
    }

    mutating func claim(to name: String) -> KeyCandidate? {
        // A loop over all names asks for them in order, which needs no hashing.
        if nextEntry >= entries.count || entries[nextEntry].name != name {
            guard !slots.isEmpty, let entry = Self.entry(in: slots[slot(for: name, hash: Self.hash(name))]) else {
                return nil
            }
            nextEntry = entry
        }
        nextEntry += 1
        return entries[nextEntry - 1].claim
    }

    mutating func offer(_ claim: KeyCandidate, to name: String) {
        if entries.count * 4 >= slots.count * 3 { grow() }
        let hash = Self.hash(name)
        let slot = slot(for: name, hash: hash)
        if let entry = Self.entry(in: slots[slot]) {
            if claim < entries[entry].claim { (entries[entry].claim, isInOrder) = (claim, false) }
        } else {
            entries.append((name, claim))
            slots[slot] = hash << 32 | UInt64(entries.count)
        }
    }

    /// The slot that has the name, or the free one where it belongs.
    private func slot(for name: String, hash: UInt64) -> Int {
        var slot = Int(truncatingIfNeeded: hash) & (slots.count - 1)
        while let entry = Self.entry(in: slots[slot]), slots[slot] >> 32 != hash || entries[entry].name != name {
            slot = (slot + 1) & (slots.count - 1)
        }
        return slot
    }

    private mutating func grow() {
        var grown = [UInt64](repeating: 0, count: max(slots.count * 2, 16))
        for filled in slots where filled != 0 {
            var slot = Int(truncatingIfNeeded: filled >> 32) & (grown.count - 1)
            while grown[slot] != 0 { slot = (slot + 1) & (grown.count - 1) }
            grown[slot] = filled
        }
        slots = grown
    }

    /// The standard library's hash is seeded, so input cannot be made to collide.
    private static func hash(_ name: String) -> UInt64 { UInt64(UInt32(truncatingIfNeeded: name.hashValue)) }

    private static func entry(in slot: UInt64) -> Int? { slot == 0 ? nil : Int(slot & 0xFFFF_FFFF) - 1 }
}
