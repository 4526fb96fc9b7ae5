/// Reads the exact name of a case without a `Mapper`.
final class NamedCaseDecoder<Model: _GeneratedModel>: MappableDecoder<Model> {
    override func read(_ node: Node) throws -> Model {
        if isPlain, let name = String.exact(node.token), let model = Model(_name: name) {
            return model
        }
        return try super.read(node)
    }
}
