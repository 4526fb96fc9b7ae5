/// Decodes an object into a dictionary. Its keys are data, so no strategy or rule touches them.
final class DictionaryDecoder<Key: Decodable & Hashable, Value: Decodable>: CollectionDecoder<[Key: Value]> {
    let value: TypeDecoder<Value>
    private let makeKey: (String, Node) throws -> Key

    init(_ decoders: TypeDecoders, makeKey: @escaping (String, Node) throws -> Key) {
        self.value = decoders.decoder(for: Value.self)
        self.makeKey = makeKey
    }

    override var isDictionary: Bool { true }

    override func read(_ node: Node) throws -> [Key: Value] {
        guard node.kind == .object else { return try read(node, inPlaceOf: .object) }
        if try node.needsForeignSpellings() {
            return try TakenKeys(from: node, adding: []).holding(in: node.session) { try read(node) }
        }
        if let values = try [Key: Value](opening: node) { return values }
        var members = try ChildCursor(
            node, bytesPerChild: MemoryLayout<Key>.inGrowingTable + MemoryLayout<Value>.inGrowingTable)
        var values = [Key: Value](minimumCapacity: members.countInRun)
        while let member = try members.next() {
            try add(member, of: node, to: &values)
        }
        return values
    }

    @inline(__always)
    func add(_ member: Node, of object: Node, to values: inout [Key: Value]) throws {
        guard let key = try newKey(of: member, in: object, among: values) else { return }
        try value.read(element: member) { values.add($0, for: key) }
    }

    /// The member's key, unless that is bad or taken.
    @inline(__always)
    func newKey(of member: Node, in object: Node, among values: borrowing [Key: Value]) throws -> Key? {
        guard let key = try value.key(of: member, in: object, makeKey) else { return nil }
        return try values.admits(key, of: member, in: object) ? key : nil
    }

    /// PHP writes an array for a table that is empty, or whose keys are 0, 1, 2 and so on.
    override func read(otherContainer node: Node) throws -> [Key: Value]? {
        guard node.kind == .array, try Key.self == Int.self || node.isEmptyContainer() else { return nil }
        node.reportReading(as: .object, expected: name)
        var (values, index) = ([Key: Value](), 0)
        var elements = try ChildCursor(node, bytesPerChild: MemoryLayout<(Key, Value)>.inGrowingTable)
        while let element = try elements.next(), let key = index as? Key {
            try value.read(element: element) { values.add($0, for: key) }
            index += 1
        }
        return values
    }

    override func findProblems(inside node: Node, by search: ProblemSearch) throws {
        guard node.kind == .object else { return }
        try node.takeKeysAsData()
        var values: [Key: Value] = [:]
        try search.checkChildren(of: node) { try add($0, of: node, to: &values) }
    }

    override func emptyValue(blank: () -> Node) -> [Key: Value]? { [:] }
}

// These are separate functions, so that their frames are not part of each level of a recursive value.
extension Dictionary {
    @inline(never)
    mutating func add(_ value: consuming Value, for key: Key) { updateValue(value, forKey: key) }
}

extension Dictionary where Key: Decodable, Value: Decodable {
    /// Prepares to read an object as a dictionary. It is nil unless another decoder had to read it.
    init?(opening object: Node) throws {
        try object.takeKeysAsData()
        guard let container = try object.foreignContainerIfKeysWereRenamed(), object.takenKeys == nil else {
            return nil
        }
        self = try container.decode(Self.self)
    }

    /// Whether a member's key is new. Of a key that comes twice the first counts, as in Foundation. Two keys that are equal
    /// only in Swift, such as two spellings of "ñ", or "1" and "01" as numbers, are an error.
    @inline(never)
    func admits(_ key: Key, of member: Node, in object: Node) throws -> Bool {
        guard let index = index(forKey: key) else { return true }
        try Self.passOver(member, in: object, earlierKey: ifSameType(keys[index], as: String.self))
        return false
    }

    /// - Parameter earlierKey: Nil if the dictionary has not kept its text.
    @inline(never)
    private static func passOver(_ member: Node, in object: Node, earlierKey: String?) throws {
        let text = [UInt8](member.keyToken.repairedString.utf8)
        if try earlierKey?.utf8.elementsEqual(text) ?? (object.firstOffsets()[text] != member.event.offset) { return }
        let error = member.corrupted(
            "This key and an earlier one differ in the file but are equal in Swift, so one of them would be lost. "
                + "Read the object as OrderedEntries.")
        try member.context.decoders.decoder(for: Value.self)
            .recover(member, as: .key, from: member.refusingLoss(with: error)) { _ in }
    }
}

extension Node {
    /// Where this object first has each of its keys.
    fileprivate func firstOffsets() throws -> [[UInt8]: Int] {
        if let kept = context.kept.keyOffsets[index] { return kept }
        var (members, offsets) = (try ChildCursor(self, bytesPerChild: 256), [[UInt8]: Int]())
        while let member = try members.next() {
            offsets.merge([([UInt8](member.keyToken.repairedString.utf8), member.event.offset)]) { first, _ in first }
        }
        context.kept.keyOffsets[index] = offsets
        return offsets
    }
}

/// Decodes a dictionary with any other key, from the standard library's array of alternating keys and values. Inside
/// one of the library's own models, and by the conversions, it is also read from the object that other programs write.
final class PairsDecoder<Key: Decodable & Hashable, Value: Decodable>: CollectionDecoder<[Key: Value]> {
    let object: DictionaryDecoder<Key, Value>

    init(_ decoders: TypeDecoders) {
        self.object = DictionaryDecoder(decoders) { try Self.key($0, of: $1) }
    }

    override func read(_ node: Node) throws -> [Key: Value] {
        if node.kind == .object, node.facts.contains(.isInOwnModel) { return try object.read(node) }
        return try node.kind == .array ? [Key: Value](from: node) : read(node, inPlaceOf: .array)
    }

    override func read(otherContainer node: Node) throws -> [Key: Value]? {
        guard node.kind == .object else { return nil }
        node.report(.converted, expected: name, action: "read the members as entries")
        return try object.read(node)
    }

    override func findProblems(inside node: Node, by search: ProblemSearch) throws {
        if node.facts.contains(.isInOwnModel) { try object.findProblems(inside: node, by: search) }
    }

    override func emptyValue(blank: () -> Node) -> [Key: Value]? { [:] }

    /// Reads a key as the string that it is, or else as the number that it spells. Neither is converted, so that two
    /// keys do not fall together.
    private static func key(_ text: String, of member: Node) throws -> Key {
        func read(_ json: String) throws -> Key {
            let context = try RunContext(json: json, at: member.location, maxDepth: 0, session: member.session)
            context.origin = member.origin
            return try member.moved(to: context).strict.decode(Key.self)
        }
        do { return try read(text.quotedAsJSON) } catch  where member.session.isRepairable(error) {
            guard let key = try member.session.tolerating({ try read(text) }) else { throw error }
            return key
        }
    }
}
