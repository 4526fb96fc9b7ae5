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
