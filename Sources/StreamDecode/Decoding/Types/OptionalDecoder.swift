/// Decodes null as nil, and lets a property that fails become nil.
final class OptionalDecoder<Wrapped: Decodable>: TypeDecoder<Wrapped?> {
    private let wrapped: TypeDecoder<Wrapped>

    init(_ decoders: TypeDecoders) {
        self.wrapped = decoders.decoder(for: Wrapped.self)
    }

    override var isCollection: Bool { wrapped.isCollection }
    override var nilValue: Wrapped?? { .some(nil) }
    override var defaultCase: Wrapped?? { wrapped.defaultCase == nil ? nil : nilValue }

    override func read(_ node: Node) throws -> Wrapped? {
        node.kind == .null ? nil : try wrapped.read(node)
    }

    override func reshaped(_ node: Node) throws -> Wrapped?? { try wrapped.reshaped(node).map { $0 } }

    override func wrapping(lone node: Node) throws -> Wrapped?? { try wrapped.wrapping(lone: node).map { $0 } }

    override func recover(_ property: Property) throws -> Wrapped?? {
        var property = property
        property.isOptional = property.isOptional || property.mayBeNil
        return .some(try wrapped.recover(property))
    }
}
