/// Finds the members of an object that a plain search does not serve: one that is very wide, large, or has keys that
/// are renamed or not ASCII.
class MemberIndex {
    /// One value of a run, as it is seen under some key rules.
    struct Identity: Hashable {
        let index: Int
        let rules: [KeyRule]
    }

    /// Nil for an object that turns out to need none.
    @inline(never)
    static func make(for object: Node, appliesRules: Bool) throws -> MemberIndex? {
        try object.expect(.object)
        let isPlain = object.facts.isDisjoint(with: [.renamesKeys, .hasOwnKeyRules]) && object.hasPlainKeys
        let index = isPlain ? nil : try make(for: object, table: object.keyTable(appliesRules: appliesRules))
        return KeyWatch.observing(index, of: object)
    }

    private static func make(for object: Node, table: KeyTable) throws -> MemberIndex {
        guard object.isLarge || object.event.length > KeyTable.maxMembers else {
            return try NumberedMemberIndex(object, table: table) ?? NamedMemberIndex(object, naming: table.naming)
        }
        let identity = Identity(index: object.index, rules: table.naming.rules)
        if let kept = object.context.keptIndexes[identity] { return kept }
        let index =
            try object.large.map { LargeObject($0, object: object, naming: table.naming) }
            ?? NamedMemberIndex(object, naming: table.naming)
        object.context.keptIndexes[identity] = index
        return index
    }

    /// A power of two that is more than twice `count`.
    static func slotCount(for count: Int) -> Int { 2 &<< (Int.bitWidth &- count.leadingZeroBitCount) }

    /// Says that a keyed container has been made for the object, whose keys coding paths are to have.
    func open(with keyType: KeyType, object: Node) {}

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
