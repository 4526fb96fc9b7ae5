/// A hash table from the numbers that a `KeyTable` gives names to the winning claims. It makes no `String`.
final class NumberedMemberIndex: MemberIndex {
    private let table: KeyTable
    /// A name's number above its claim, or 0. At most half are in use.
    private let slots: GrowingBuffer<UInt64>

    /// Returns nil if the table cannot serve the object.
    init?(_ object: Node, table: KeyTable) {
        let count = Int(object.event.length)
        guard !table.naming.isCustom else { return nil }
        let (events, text) = (object.scope.events, object.scope.text)
        let nullsLose = table.naming.nullsLose
        self.table = table
        self.slots = GrowingBuffer(repeating: 0, count: Self.slotCount(for: count * table.naming.namesPerKey))
        super.init()
        var index = object.index + 1
        while events[index].kind == .key {
            let key = text.token(events[index])
            guard key.bytes.count <= KeyTable.maxKeyBytes, let names = table.names(ofWritten: key) else { return nil }
            index &+= 1
            let isLosing = nullsLose && events[index].kind == .null
            offer(Claim(rank: Int(names.listedRank), isLosingNull: isLosing, position: index), to: names.listed)
            offer(Claim(rank: Int(names.foldedRank), isLosingNull: isLosing, position: index), to: names.folded)
            index &+= Int(events[index].span)
        }
    }

    @inline(__always)
    private func slot(for number: UInt16) -> UnsafeMutablePointer<UInt64> {
        var index = Int(number)
        while true {
            let slot = slots.start + (index & (slots.count &- 1))
            if slot.pointee == 0 || slot.pointee &>> UInt64(Claim.bitWidth) == UInt64(number) { return slot }
            index &+= 1
        }
    }

    @inline(__always)
    private func offer(_ claim: Claim, to number: UInt16) {
        guard number != 0 else { return }
        let (slot, offered) = (slot(for: number), UInt64(number) &<< UInt64(Claim.bitWidth) | claim.bits)
        if slot.pointee == 0 || offered < slot.pointee { slot.pointee = offered }
    }

    @inline(__always)
    private func claim(to number: UInt16) -> Claim? {
        let slot = number == 0 ? 0 : slot(for: number).pointee
        return slot == 0 ? nil : Claim(bits: slot & (1 << Claim.bitWidth - 1))
    }

    @inline(__always)
    private func position(of names: KeyTable.Names) -> Int {
        let listed = claim(to: names.listed)
        guard let folded = claim(to: names.folded) else { return listed?.position ?? Members.absent }
        return min(listed ?? folded, folded).position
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
