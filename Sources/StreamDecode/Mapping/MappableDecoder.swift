/// Goes straight to `init(map:)`, with no `Decoder` in between.
class MappableDecoder<Model: Mappable>: ModelDecoder<Model> {
    private let ownOutline: _Outline
    private let declaredPaths: [String]?

    init() {
        let outline = _Outline(of: Model.self)
        let isWhole = outline.flattened.isEmpty && outline.types.last == Model.self && OwnRules(of: Model.self) == nil
        let hasLongPaths = Set(outline.paths) != Set(outline.keys) || outline.choice == .tag
        (self.ownOutline, self.declaredPaths) = (outline, isWhole && hasLongPaths ? outline.paths : nil)
        super.init()
    }

    override var outline: _Outline { ownOutline }
    override var listsAllReads: Bool { ownOutline.listsAllReads && ownOutline.types.last == Model.self }
    override var showsOpenStrings: Bool { ownOutline.choice == .shape }
    override var longPaths: [String]? { declaredPaths }
    override var needsEveryProperty: Bool { true }

    override func make(_ node: Node) throws -> Model {
        try Mapper.make(Model.self, from: node)
    }

    override func read(_ node: Node) throws -> Model {
        @inline(__always) func make(_ node: Node) throws -> Model { try Mapper.make(Model.self, from: node) }
        return try read(node, making: make)
    }

    override func findProblems(inside node: Node, by search: ProblemSearch) throws {
        let isListed = listsAllReads && node.kind.isContainer
        guard try !isListed || !outline.checkProperties(of: self, at: node, by: search) else { return }
        try super.findProblems(inside: node, by: search)
    }

    override func build(container node: Node) throws -> Model {
        try build(from: node) { try Mapper.make(Model.self, from: $0) }
    }
}
