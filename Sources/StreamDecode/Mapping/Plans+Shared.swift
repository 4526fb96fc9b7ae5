extension Plans {
    /// The plans of both fronts, either of whose models can hold the other's.
    static let shared: Plans = Plans(front: MappableFront.self)
}

private enum MappableFront: Plans.Front {
    static func makePlan(forModel type: Any.Type) -> AnyPlan? {
        func plan<Model: Mappable>(_ type: Model.Type) -> AnyPlan { MappablePlan<Model>() }
        guard let mappable = type as? any Mappable.Type else { return nil }
        return plan(mappable)
    }
}

/// Goes straight to `init(map:)`, with no `Decoder` in between.
private final class MappablePlan<Model: Mappable>: ModelPlan<Model> {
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
