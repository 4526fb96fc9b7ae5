/// What is known about a type without naming it.
class AnyPlan: TypeCache.Entry {
    /// The type, as errors and repairs name it.
    final let name: String
    final let declaresDefaults: (any DeclaresDefaults.Type)?
    final let isScalar: Bool
    final let isStrict: Bool
    final let finishesMapping: Bool

    init(_ type: Any.Type) {
        self.name = String(describing: type)
        self.declaresDefaults = type as? any DeclaresDefaults.Type
        self.isScalar = type is any JSONScalar.Type
        self.isStrict = type is any StrictlyDecoded.Type
        self.finishesMapping = type is any FinishesMapping.Type
    }

    /// Runs `read` between what the model's protocols ask for before and after it.
    final func applyingModelRules<Model>(to node: Node, _ read: (Node) throws -> Model) throws -> Model {
        let model = try read(isStrict ? node.with(node.mode.strict) : node)
        guard finishesMapping, var finishing = model as? any FinishesMapping else { return model }
        try finishing.didFinishMapping()
        return finishing as? Model ?? model
    }

    /// Runs a model's initialiser on an array or object.
    final func initialize<Model>(from container: Node, _ make: (Node) throws -> Model) throws -> Model {
        guard container.event.isOpen else { return try make(container.asModel(self)) }
        return try container.finishingLargeObjects { try make(container.asModel(self)) }
    }
}
