/// A hash table from the numbers that a `KeyTable` gives names to the winning claims. It makes no `String`.
final class NumberedMemberIndex: MemberIndex {
    private let table: KeyTable
    /// A name's number above its claim, or 0. At most half are in use.
    private let slots: GrowingBuffer<UInt64>

    /// Returns nil if the table cannot serve the object.
    init?(_ object: Node, table: KeyTable) {
        let count = Int(object.event.length)
        guard !table.naming.isCustom else { return nil }
        let events = object.context.events
        let nullsLose = table.naming.nullsLose
        self.table = table
        self.slots = GrowingBuffer(repeating: 0, count: Self.slotCount(for: count * table.naming.namesPerKey))
        super.init()
        for index in object.children {
            let key = events.stringToken(of: events.key(ofValueAt: index))
            guard key.text.count <= KeyTable.maxKeyBytes, let names = table.names(ofWritten: key) else { return nil }
            let isLosing = nullsLose && events[index].kind == .null
            offer(KeyCandidate(rank: Int(names.listedRank), isLosingNull: isLosing, position: index), to: names.listed)
            offer(KeyCandidate(rank: Int(names.foldedRank), isLosingNull: isLosing, position: index), to: names.folded)
        }
    }

    @inline(__always)
    private func slot(for number: UInt16) -> Int {
        var slot = Int(number) & (slots.count &- 1)
        while slots[slot] != 0, slots[slot] &>> UInt64(KeyCandidate.bitWidth) != UInt64(number) {
            slot = (slot &+ 1) & (slots.count &- 1)
        }
        return slot
    }

    @inline(__always)
    private func offer(_ claim: KeyCandidate, to number: UInt16) {
        guard number != 0 else { return }
        let (slot, offered) = (slot(for: number), UInt64(number) &<< UInt64(KeyCandidate.bitWidth) | claim.bits)
        if slots[slot] == 0 || offered < slots[slot] { slots[slot] = offered }
    }

    @inline(__always)
    private func claim(to number: UInt16) -> KeyCandidate? {
        let slot = number == 0 ? 0 : slots[slot(for: number)]
        return slot == 0 ? nil : KeyCandidate(bits: slot & (1 << KeyCandidate.bitWidth - 1))
    }

    @inline(__always)
    private func position(of names: KeyTable.Names) -> Int {
        let listed = claim(to: names.listed)
        guard let folded = claim(to: names.folded) else { return listed?.position ?? Members.absent }
        return min(listed ?? folded, folded).position
    }

    override func open(with keyType: KeyType, object: Node) {
        object.noteNaming(table.naming, for: keyType)
    }

    override func position(of key: KeyProbe, in object: Node) -> Int {
        position(of: table.names(ofWanted: key))
    }

    override func position(ofShort key: KeyEnds, in object: Node) -> Int? {
        table.knownNames(ofWanted: key).map(position(of:))
    }

    override func names(in object: Node) throws -> [String] {
        try NamedMemberIndex(object, naming: table.naming).names(in: object)
    }
}
