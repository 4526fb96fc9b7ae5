/// Finds the members of an object that a plain search does not serve: one that is wide, large, or has keys that are
/// renamed or not ASCII.
class MemberIndex {
    /// One object of a scope, as it is seen with or without the key rules.
    struct Identity: Hashable {
        let index: Int
        let appliesRules: Bool
    }

    static func make(for object: Node, appliesRules: Bool) throws -> MemberIndex {
        let table = object.session.keyTable(appliesRules: appliesRules, path: object.location.components)
        guard object.event.isOpen || object.event.length > KeyTable.maxMembers else {
            return try NumberedMemberIndex(object, table: table) ?? NamedMemberIndex(object, naming: table.naming)
        }
        let identity = Identity(index: object.index, appliesRules: !table.naming.rules.isEmpty)
        if let kept = object.scope.keptIndexes[identity] { return kept }
        let index =
            try object.large.map { LargeObject($0, object: object, naming: table.naming) }
            ?? NamedMemberIndex(object, naming: table.naming)
        object.scope.keptIndexes[identity] = index
        return index
    }

    /// A power of two that is more than twice `count`.
    static func slotCount(for count: Int) -> Int { 2 &<< (Int.bitWidth &- count.leadingZeroBitCount) }

    /// As `Members.position(of:)`.
    func position(of key: KeyProbe, in object: Node) -> Int { Members.elsewhere }

    /// The same, or nil if that takes the key's text.
    func position(ofShort key: KeyEnds, in object: Node) -> Int? { nil }

    /// Asked only after `position` returned `elsewhere`.
    func value(for key: String, in object: Node) throws -> Node? { nil }

    /// Asked only after `position` returned `elsewhere`.
    func contains(_ key: String, in object: Node) throws -> Bool { false }

    func names(in object: Node) throws -> [String] { [] }
}

/// A wide object with plain keys. They are hashed only once the model has asked for more than a few of them.
final class PlainMemberIndex: MemberIndex {
    @exclusivity(unchecked) private var searchesLeft: Int = 3
    /// The indices of keys, or 0. Fewer than half are in use. Of two equal keys the first is met first.
    @exclusivity(unchecked) private var slots: GrowingBuffer<Int32> = GrowingBuffer(capacity: 0)

    override func position(of key: KeyProbe, in object: Node) -> Int {
        guard key.bytes.allSatisfy({ $0 < 0x80 }) else { return object.positionOfPlainKey(key) }
        return position(of: key.ends, in: object) { key.matches(padded: $0) }
    }

    override func position(ofShort key: KeyEnds, in object: Node) -> Int? {
        position(of: key, in: object) { key.matches(padded: $0) }
    }

    @inline(__always)
    private func position(of key: KeyEnds, in object: Node, matching: (UnsafePointer<UInt8>) -> Bool) -> Int {
        searchesLeft &-= 1
        if searchesLeft > 0 { return object.positionOfKey(count: key.count, matching: matching) }
        if searchesLeft == 0 { hashKeys(of: object) }
        let (events, text) = (object.scope.events, object.scope.text)
        var slot = key.hash
        while case let index = Int(slots.start[slot & (slots.count &- 1)]), index != 0 {
            if Int(events[index].length) == key.count, matching(text.token(events[index]).start) { return index &+ 1 }
            slot &+= 1
        }
        return Members.absent
    }

    private func hashKeys(of object: Node) {
        let (events, text) = (object.scope.events, object.scope.text)
        let slots = GrowingBuffer<Int32>(repeating: 0, count: Self.slotCount(for: Int(object.event.length)))
        var index = object.index &+ 1
        while events[index].kind == .key {
            var slot = KeyEnds(padded: text.token(events[index]).start, count: Int(events[index].length)).hash
            while slots.start[slot & (slots.count &- 1)] != 0 { slot &+= 1 }
            slots.start[slot & (slots.count &- 1)] = Int32(truncatingIfNeeded: index)
            index &+= 1 &+ Int(events[index &+ 1].span)
        }
        self.slots = slots
    }

    override func names(in object: Node) -> [String] {
        var seen: Set<String> = []
        return object.keyIndices.compactMap { object.at($0).token.text.string }.filter { seen.insert($0).inserted }
    }
}

/// A hash table from the numbers that a `KeyTable` gives names to the winning claims. It makes no `String`.
private final class NumberedMemberIndex: MemberIndex {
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

/// A dictionary of names, for a custom key strategy, invalid Unicode, and more or longer keys than a table takes.
private final class NamedMemberIndex: MemberIndex {
    private var members: NamedMembers

    init(_ object: Node, naming: KeyNaming) throws {
        self.members = NamedMembers(naming: naming)
        let codingPath = naming.isCustom ? object.codingPath : []
        for index in object.keyIndices {
            let value = object.at(index + 1)
            let names = naming.names(for: try value.writtenKey(), codingPath: codingPath)
            if naming.isCustom { object.scope.customNames[index] = names[0].name.text }
            members.add(names, isNull: value.kind == .null, position: index + 1)
        }
    }

    override func position(of key: KeyProbe, in object: Node) -> Int {
        members.bestClaim(for: String(decoding: key.bytes, as: UTF8.self))?.position ?? Members.absent
    }

    override func names(in object: Node) -> [String] { members.listedNames }
}
