/// Decodes null as nil.
final class OptionalDecoder<Wrapped: Decodable>: WrapperDecoder<Wrapped?, Wrapped> {
    init(_ decoders: TypeDecoders) {
        super.init(decoders, hasOwnName: true) { value, _ in value }
    }

    override var holdsNil: Bool { true }

    override func read(_ node: Node) throws -> Wrapped? {
        node.kind == .null ? nil : try inner.read(node)
    }

    /// An unknown case of an optional enum is nil too.
    override func makeDefault(_ kind: Default, for wanted: WantedValue) throws -> Wrapped?? {
        let value = try inner.makeDefault(kind, for: wanted)
        return kind == .nil || kind == .defaultCase && value != nil ? .some(nil) : value.map { $0 }
    }
}
