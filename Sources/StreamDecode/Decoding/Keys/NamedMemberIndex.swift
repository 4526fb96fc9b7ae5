/// A dictionary of names, for a custom key strategy, invalid Unicode, and more or longer keys than a table takes.
final class NamedMemberIndex: MemberIndex {
    private var members: NamedMembers

    init(_ object: Node, naming: KeyNaming) throws {
        self.members = NamedMembers(naming: naming)
        try object.checkMemory(count: Int(object.event.length), stride: ClaimTable.bytesPerName * naming.namesPerKey)
        let codingPath = naming.isCustom ? object.codingPath : []
        for index in object.children {
            let value = object.at(index)
            let key = try value.writtenKey()
            let names = naming.names(for: key, codingPath: codingPath)
            if naming.isCustom { object.context.locator.customNames[index] = names[0].name.text }
            members.add(key, names: names, isNull: value.kind == .null, position: index)
        }
    }

    override func open(with keyType: KeyType, object: Node) {
        object.noteNaming(members.naming, for: keyType)
    }

    override func position(of key: KeyProbe, in object: Node) -> Int {
        members.bestClaim(for: String(decoding: key.bytes, as: UTF8.self))?.position ?? Members.absent
    }

    override func names(in object: Node) -> [String] { members.listedNames }
}
