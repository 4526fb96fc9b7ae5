/// Goes straight to `init(map:)`, with no `Decoder` in between.
class MappableDecoder<Model: Mappable>: ModelDecoder<Model> {
    private let declaredPaths: [String]? = {
        let outline = _Outline(of: Model.self)
        let isWhole = outline.flattened.isEmpty && outline.types.last == Model.self && OwnRules(of: Model.self) == nil
        return isWhole && outline.paths != outline.keys ? outline.paths : nil
    }()

    override var outline: _Outline { _Outline(of: Model.self) }
    override var longPaths: [String]? { declaredPaths }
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
