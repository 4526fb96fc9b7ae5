/// Reads the exact name of a case without a `Mapper`.
final class NamedCaseDecoder<Model: _GeneratedModel>: GeneratedDecoder<Model> {
    override func read(_ node: Node) throws -> Model {
        guard isPlain, let name = String.exact(node.token) else { return try super.read(node) }
        return try Model(_name: name) { try super.read(node) }
    }
}
