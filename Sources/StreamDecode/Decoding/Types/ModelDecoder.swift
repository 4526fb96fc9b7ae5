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
        if needsNoPreparation(node) { return try make(node.asModel(self)) }
        return try node.facts.contains(.isInspected) ? read(inspected: node) : build(container: node)
    }

    /// Tells the audit that an object is about to be read, even if the model will never open it.
    func open(_ object: Node, for audit: KeyAudit) throws { try audit.open(object) }

    @inline(never)
    private func read(inspected node: Node) throws -> Model {
        guard let search = node.session.problemSearch else { return try run(inspected: node, finishing: true) }
        return try search.read(node, by: self) { try run(inspected: node, finishing: true) }
    }

    @inline(__always)
    private func run(inspected node: Node, finishing: Bool) throws -> Model {
        @inline(__always) func run() throws -> Model {
            try needsNoPreparation(node.removing(.isInspected))
                ? make(node.asModel(self)) : build(from: node, finishing: finishing, make)
        }
        guard let audit = node.audit else { return try run() }
        return try audit.attempt(at: node) {
            if node.kind == .object { try open(node, for: audit) }
            return try run()
        }
    }

    override func findProblems(inside node: Node, by search: ProblemSearch) throws {
        guard node.kind.isContainer else { return }
        try search.runWithStandIns(at: node) { _ = try run(inspected: node, finishing: false) }
    }

    /// Whether nothing is to be done before or after the initialiser reads this container.
    @inline(__always)
    final func needsNoPreparation(_ node: Node) -> Bool {
        isPlain && !node.isLarge && node.facts.isDisjoint(with: [.hasOwnDates, .isInspected])
            && !mayLoseProperties(at: node)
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
