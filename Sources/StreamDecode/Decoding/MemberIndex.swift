/// Finds the members of an object that a plain search does not serve: one that is wide, large, or has keys that are
/// renamed or not ASCII.
class MemberIndex {
    static func make(for object: Node, appliesRules: Bool) throws -> MemberIndex {
        if let large = object.large { return LargeObject.open(large, object: object, appliesRules: appliesRules) }
        let table = object.session.keyTable(appliesRules: appliesRules, path: object.location.components)
        return try NumberedMemberIndex(object, table: table) ?? NamedMemberIndex(object, naming: table.naming)
    }

    /// As `Members.position(of:)`.
    func position(of key: KeyProbe, in object: Node) -> Int { Members.elsewhere }

    /// Asked only after `position` returned `elsewhere`.
    func value(for key: String, in object: Node) throws -> Node? { nil }

    /// Asked only after `position` returned `elsewhere`.
    func contains(_ key: String, in object: Node) throws -> Bool { false }

    func names(in object: Node) throws -> [String] { [] }
}

/// A wide object with plain keys. It is indexed only once the model has asked for more than a few of them.
final class LazyMemberIndex: MemberIndex {
    @exclusivity(unchecked) private var searchesLeft: Int = 4
    @exclusivity(unchecked) private var index: MemberIndex?

    override func position(of key: KeyProbe, in object: Node) -> Int {
        if let index { return index.position(of: key, in: object) }
        searchesLeft -= 1
        if searchesLeft == 0 { index = try? MemberIndex.make(for: object, appliesRules: true) }
        return object.positionOfPlainKey(key)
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
    private let slots: [UInt64]

    /// Returns nil if the table cannot serve the object.
    init?(_ object: Node, table: KeyTable) {
        let count = Int(object.event.length)
        guard count <= KeyTable.maxMembers, !table.naming.isCustom else { return nil }
        let (events, text) = (object.scope.events, object.scope.text)
        let nullsLose = table.naming.nullsLose
        var slots = [UInt64](
            repeating: 0, count: 1 << (Int.bitWidth - (count * table.naming.namesPerKey * 2).leadingZeroBitCount))
        var cursor = object.index + 1
        for _ in 0..<count {
            let key = text.token(events[cursor]).text
            guard key.bytes.count <= KeyTable.maxKeyBytes, let names = table.names(ofWritten: key) else { return nil }
            cursor &+= 1
            let isLosing = nullsLose && events[cursor].kind == .null
            Self.offer(
                Claim(rank: Int(names.listedRank), isLosingNull: isLosing, position: cursor), to: names.listed,
                in: &slots)
            if names.folded != 0 {
                Self.offer(
                    Claim(rank: Int(names.foldedRank), isLosingNull: isLosing, position: cursor), to: names.folded,
                    in: &slots)
            }
            cursor &+= Int(events[cursor].span)
        }
        self.table = table
        self.slots = slots
    }

    @inline(__always)
    private static func slotIndex(of number: UInt16, in slots: [UInt64]) -> Int {
        var index = Int(number) & (slots.count &- 1)
        while slots[index] != 0, slots[index] >> Claim.bitWidth != number { index = (index &+ 1) & (slots.count &- 1) }
        return index
    }

    @inline(__always)
    private static func offer(_ claim: Claim, to number: UInt16, in slots: inout [UInt64]) {
        let index = slotIndex(of: number, in: slots)
        let slot = UInt64(number) << Claim.bitWidth | claim.bits
        if slots[index] == 0 || slot < slots[index] { slots[index] = slot }
    }

    @inline(__always)
    private func claim(to number: UInt16) -> Claim? {
        let slot = number == 0 ? 0 : slots[Self.slotIndex(of: number, in: slots)]
        return slot == 0 ? nil : Claim(bits: slot & (1 << Claim.bitWidth - 1))
    }

    override func position(of key: KeyProbe, in object: Node) -> Int {
        let names = table.names(ofWanted: key)
        let listed = claim(to: names.listed)
        guard let folded = claim(to: names.folded) else { return listed?.position ?? Members.absent }
        return min(listed ?? folded, folded).position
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
