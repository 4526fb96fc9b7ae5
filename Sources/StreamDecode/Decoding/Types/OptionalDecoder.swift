/// Decodes null as nil.
final class OptionalDecoder<Wrapped: Decodable>: WrapperDecoder<Wrapped?, Wrapped> {
    init(_ decoders: TypeDecoders) {
        super.init(decoders, hasOwnName: true) { value, _ in value }
    }

    override var holdsNil: Bool { true }

    override func read(_ node: Node) throws -> Wrapped? {
        guard node.kind != .null else { return nil }
        @inline(__always) func read() throws -> Wrapped { try inner.read(node) }
        return try node.decodeOptional(by: read) { throw $0 }
    }

    override func read(null node: Node) throws -> Wrapped? {
        try inner.holdsNil ? .some(inner.read(null: node)) : nil
    }

    override func makeDefault(_ kind: Default, for wanted: WantedValue) throws -> Wrapped?? {
        let value = try inner.makeDefault(kind, for: wanted)
        return kind == .nil || kind == .defaultCase && value != nil && wanted.prefersNil ? .some(nil) : value.map { $0 }
    }
}
