/// Decodes a model. Subclasses change how it is made; the rules around that are the same for all.
class ModelDecoder<Model: Decodable>: TypeDecoder<Model> {
    private let caseDefaultable: (any CaseDefaultable.Type)? = Model.self as? any CaseDefaultable.Type

    override var isMadeOfOthers: Bool { true }
    override var defaultCase: Model? { caseDefaultable?.defaultCase as? Model }

    /// Runs the model's initialiser.
    func make(_ node: Node) throws -> Model {
        try Model(from: node)
    }

    /// Override this, `make` and `build(container:)` together. Each has the initialiser inlined, which saves a frame.
    override func read(_ node: Node) throws -> Model {
        @inline(__always) func make(_ node: Node) throws -> Model { try Model(from: node) }
        return try read(node, making: make)
    }

    @inline(never)
    func build(container node: Node) throws -> Model {
        @inline(__always) func make(_ node: Node) throws -> Model { try Model(from: node) }
        return try build(from: node, make)
    }

    @inline(__always)
    final func read(_ node: Node, making make: (Node) throws -> Model) throws -> Model {
        let event = node.event
        guard event.kind.isContainer else {
            guard isPlain else { return try build(scalar: node) }
            return try node.leniency.isDisjoint(with: .conversions) ? make(node) : read(scalar: node)
        }
        if !event.isFlat { try node.checkStack() }
        return try needsNoPreparation(node) ? make(node.asModel(self)) : build(container: node)
    }

    /// Whether nothing is to be done before or after the initialiser reads this container.
    @inline(__always)
    final func needsNoPreparation(_ node: Node) -> Bool {
        isPlain && !node.isLarge && !node.facts.contains(.hasOwnDates) && !mayLoseProperties(at: node)
    }

    @inline(never)
    private func build(scalar node: Node) throws -> Model {
        var model = try read(scalar: entering(node))
        if finishesMapping { try finish(&model) }
        return model
    }

    /// Tries strictly first, so that a type that probes with `try?` takes the same case as without leniency.
    @inline(never)
    private func read(scalar node: Node) throws -> Model {
        guard !node.leniency.isDisjoint(with: .conversions) else { return try make(node) }
        do {
            return try EmbeddedJSON.attempt(.strict, at: node, by: self) { try make(node.without(.conversions)) }
        } catch {
            return try read(scalar: node, refusedWith: error)
        }
    }

    @inline(never)
    private func read(scalar node: Node, refusedWith error: any Error) throws -> Model {
        guard node.session.isRepairable(error) else { throw error }
        let embedded = try EmbeddedJSON.read(node, by: self) { try build(from: $0, finishing: false, make) }
        guard let model = try embedded ?? (node.leniency.contains(.converts) ? converted(node) : nil) else {
            throw error
        }
        return model
    }

    /// A scalar that strict decoding refused.
    func converted(_ node: Node) throws -> Model? {
        try node.session.tolerating { try EmbeddedJSON.attempt(.converted, at: node, by: self) { try make(node) } }
            ?? node.caseInOtherLetters(of: Model.self)
    }

    override func emptyValue(blank: () -> Node) throws -> Model? {
        let node = blank()
        guard node.session.blankModels.insert(ObjectIdentifier(Model.self)).inserted else { return nil }
        defer { node.session.blankModels.remove(ObjectIdentifier(Model.self)) }
        // The property is one repair, however many defaults the model is made of.
        return try node.session.quietly { try read(node) }
    }
}
