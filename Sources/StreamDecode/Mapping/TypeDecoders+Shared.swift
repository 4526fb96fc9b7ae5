extension TypeDecoders {
    /// The type decoders of both fronts, either of whose models can hold the other's.
    static let shared: TypeDecoders = TypeDecoders(front: MappableFront.self)
}

private enum MappableFront: TypeDecoders.Front {
    static func makeDecoder(forModel type: Any.Type) -> AnyTypeDecoder? {
        func decoder<Model: Mappable>(_ type: Model.Type) -> AnyTypeDecoder { MappableDecoder<Model>() }
        guard let mappable = type as? any Mappable.Type else { return nil }
        return decoder(mappable)
    }
}

/// Goes straight to `init(map:)`, with no `Decoder` in between.
private final class MappableDecoder<Model: Mappable>: ModelDecoder<Model> {
    override func make(_ node: Node) throws -> Model {
        try Mapper.make(Model.self, from: node)
    }

    override func read(_ node: Node) throws -> Model {
        @inline(__always) func make(_ node: Node) throws -> Model { try Mapper.make(Model.self, from: node) }
        return try read(node, making: make)
    }

    override func read(container node: Node) throws -> Model {
        try buildWithoutRules(from: node) { try Mapper.make(Model.self, from: $0) }
    }
}
