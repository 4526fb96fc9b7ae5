/// Finds the members of an object that a plain search does not serve: one that is very wide, large, or has keys that
/// are renamed or not ASCII.
class MemberIndex {
    /// One object of a scope, as it is seen with or without the key rules.
    struct Identity: Hashable {
        let index: Int
        let appliesRules: Bool
    }

    @inline(never)
    static func make(for object: Node, appliesRules: Bool) throws -> MemberIndex {
        try object.expect(.object)
        let table = object.session.keyTable(
            appliesRules: appliesRules, scopedRules: object.scope.locator.scopedRules(at: object.index))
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
