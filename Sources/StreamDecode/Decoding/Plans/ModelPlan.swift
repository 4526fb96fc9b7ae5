/// Decodes a model. Subclasses change how it is made; the rules around that are the same for all.
class ModelPlan<Model: Decodable>: Plan<Model> {
    private let caseDefaultable: (any CaseDefaultable.Type)? = Model.self as? any CaseDefaultable.Type

    override var defaultCase: Model? { caseDefaultable?.defaultCase as? Model }

    /// Runs the model's initialiser.
    func make(_ node: Node) throws -> Model {
        try Model(from: node)
    }

    override func read(_ node: Node) throws -> Model {
        let event = node.event
        guard event.kind.isContainer, !event.isOpen, !isStrict, !finishesMapping else { return try read(unusual: node) }
        return try make(node.asModel(self))
    }

    @inline(never)
    private func read(unusual node: Node) throws -> Model {
        try applyingModelRules(to: node) { try $0.kind.isContainer ? read(container: $0) : read(scalar: $0) }
    }

    private func read(container node: Node) throws -> Model {
        try initialize(from: node, make)
    }

    /// Tries strictly first, so that a type that probes with `try?` takes the same case as without leniency.
    private func read(scalar node: Node) throws -> Model {
        guard !node.mode.isDisjoint(with: .conversions) else { return try make(node) }
        do {
            return try node.session.attempt { try make(node.with(node.mode.subtracting(.conversions))) }
        } catch {
            guard node.session.isRepairable(error) else { throw error }
            if let model = try? readEmbedded(in: node, with: read(container:)) { return model }
            guard node.mode.contains(.converts), let model = converted(node) else { throw error }
            return model
        }
    }

    /// A scalar that strict decoding refused.
    func converted(_ node: Node) -> Model? {
        try? node.session.attempt { try make(node) }
    }

    override func emptyValue(blank: () -> Node) -> Model? {
        let node = blank()
        guard node.session.blankModels.insert(ObjectIdentifier(Model.self)).inserted else { return nil }
        defer { node.session.blankModels.remove(ObjectIdentifier(Model.self)) }
        // The property is one repair, however many defaults the model is made of.
        return try? node.session.attempt(keepsRepairs: false) { try read(node) }
    }
}

extension Plan {
    /// Reads the value out of a string that holds its JSON. Returns nil if the node is no such string.
    final func readEmbedded(in node: Node, with read: (Node) throws -> Value) throws -> Value? {
        try node.session.attempt { try node.embeddedJSON(expected: name).map(read) }
    }

    /// What a collection makes of a value that is not a container of the right kind.
    @inline(never)
    final func read(misshapen node: Node, wanting container: Event.Kind) throws -> Value {
        if let value = try? readEmbedded(in: node, with: read) { return value }
        throw node.mismatch(container)
    }
}
