extension TypeDecoders {
    /// The type decoders of `Decodable` and `Mappable` models, either of which can hold the other.
    static let shared: TypeDecoders = TypeDecoders { type in
        func decoder<Model: Mappable>(_ type: Model.Type) -> AnyTypeDecoder { MappableDecoder<Model>() }
        return (type as? any Mappable.Type).map { decoder($0) }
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

    override func build(container node: Node) throws -> Model {
        try build(from: node) { try Mapper.make(Model.self, from: $0) }
    }
}
