/// Decodes a model. Subclasses change how it is made; the rules around that are the same for all.
class ModelDecoder<Model: Decodable>: TypeDecoder<Model> {
    private let caseDefaultable: (any CaseDefaultable.Type)? = Model.self as? any CaseDefaultable.Type

    override var defaultCase: Model? { caseDefaultable?.defaultCase as? Model }

    /// Runs the model's initialiser.
    func make(_ node: Node) throws -> Model {
        try Model(from: node)
    }

    /// Override this, `make` and `read(container:)` together. Each has the initialiser inlined, which saves a frame.
    override func read(_ node: Node) throws -> Model {
        @inline(__always) func make(_ node: Node) throws -> Model { try Model(from: node) }
        return try read(node, making: make)
    }

    @inline(never)
    func read(container node: Node) throws -> Model {
        @inline(__always) func make(_ node: Node) throws -> Model { try Model(from: node) }
        return try buildWithoutRules(from: node, make)
    }

    @inline(__always)
    final func read(_ node: Node, making make: (Node) throws -> Model) throws -> Model {
        let event = node.event
        guard event.kind.isContainer else {
            guard isPlain else { return try read(finishingScalar: node) }
            return try node.leniency.isDisjoint(with: .conversions) ? make(node) : read(scalar: node)
        }
        if !event.isFlat { try node.checkStack() }
        if isPlain(at: node), !node.isLarge { return try make(node.asModel(self)) }
        return try hasRules(at: node) ? read(ruled: node) : read(container: node)
    }

    @inline(never)
    private func read(ruled node: Node) throws -> Model {
        try build(from: node, make)
    }

    @inline(never)
    private func read(finishingScalar node: Node) throws -> Model {
        var model = try read(scalar: entering(scalar: node))
        if finishesMapping { try finish(&model) }
        return model
    }

    /// Tries strictly first, so that a type that probes with `try?` takes the same case as without leniency.
    @inline(never)
    private func read(scalar node: Node) throws -> Model {
        guard !node.leniency.isDisjoint(with: .conversions) else { return try make(node) }
        do {
            return try node.attempt(.strict, by: self) { try make(node.without(.conversions)) }
        } catch {
            return try read(scalar: node, refusedWith: error)
        }
    }

    @inline(never)
    private func read(scalar node: Node, refusedWith error: any Error) throws -> Model {
        guard node.session.isRepairable(error) else { throw error }
        let embedded = try readEmbedded(in: node) { try initialize(from: $0, make) }
        guard let model = try embedded ?? (node.leniency.contains(.converts) ? converted(node) : nil) else {
            throw error
        }
        return model
    }

    /// A scalar that strict decoding refused.
    func converted(_ node: Node) throws -> Model? {
        try node.session.tolerating { try node.attempt(.converted, by: self) { try make(node) } }
    }

    override func emptyValue(blank: () -> Node) throws -> Model? {
        let node = blank()
        guard node.session.blankModels.insert(ObjectIdentifier(Model.self)).inserted else { return nil }
        defer { node.session.blankModels.remove(ObjectIdentifier(Model.self)) }
        // The property is one repair, however many defaults the model is made of.
        return try node.session.tolerating { try node.session.attempt(keepsRepairs: false) { try read(node) } }
    }
}

extension TypeDecoder {
    /// Reads the value out of a string that holds its JSON. Returns nil if the node is no such string.
    final func readEmbedded(in node: Node, with read: (Node) throws -> Value) throws -> Value? {
        try node.session.tolerating {
            try node.attempt(.embedded, by: self) { try node.embeddedJSON(expected: name).map(read) }
        }
    }

    /// What a collection makes of a value that is not a container of the right kind.
    @inline(never)
    final func read(misshapen node: Node, wanting container: Event.Kind) throws -> Value {
        if let value = try readEmbedded(in: node, with: read(_:)) { return value }
        throw node.mismatch(container)
    }
}
