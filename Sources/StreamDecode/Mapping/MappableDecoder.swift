/// Goes straight to `init(map:)`, with no `Decoder` in between.
class MappableDecoder<Model: Mappable>: ModelDecoder<Model> {
    override var outline: _Outline { _Outline(of: Model.self) }
    override var needsEveryProperty: Bool { true }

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
