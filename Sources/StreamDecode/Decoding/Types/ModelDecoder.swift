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

/// What is kept for a model while its initialiser runs. The usual model needs none.
struct RunningModel {
    let decoder: ObjectIdentifier
    let byteOffset: Int
    /// The large objects that it has opened, whose other keys are checked when it is done.
    var largeObjects: [LargeObject]?
    /// Whether it is among `Session.scopingModels`.
    var isScoping: Bool = false
    /// For a class that may leave properties unread.
    var keyWatch: KeyWatch?
    /// The instance that its declared defaults come from, made when the first is needed.
    var instance: DefaultsMemo.Instance?
    /// The value of a `StrictlyDecoded` model. From outside nothing would show that no setting reaches in there.
    var sealedNode: Node?

    /// Returns the node for the model's initialiser.
    static func begin(_ decoder: AnyTypeDecoder, at outer: Node) throws -> Node {
        let (node, session) = (decoder.entering(outer), outer.session)
        var running = RunningModel(decoder: ObjectIdentifier(decoder), byteOffset: node.byteOffset)
        if decoder.isStrict { running.sealedNode = node }
        let isWatched =
            try node.kind == .object && !session.isProvisional && decoder.mayLoseProperties(at: node)
            && decoder.unreadProperties?.mayLoseValue(in: node, of: decoder) == true
        if let rules = decoder.ownRules, !rules.scopedKeyRules.isEmpty {
            for rule in rules.scopedKeyRules { try rule.path?.validate() }
            session.scopingModels.append((rules, node.location.components.count))
            running.isScoping = true
        }
        if isWatched { running.keyWatch = KeyWatch(startingOn: node) }
        let inner = node.adding(running.isScoping ? .renamesKeys : []).adding(isWatched ? .isWatched : [])
        session.runningModels.append(running)
        return inner
    }

    @inline(never)
    static func end(in session: Session, after error: any Error) throws {
        if let node = session.runningModels.last?.sealedNode { FailureSite.note(error, at: node, by: nil, as: .bare) }
        try end(in: session)
    }

    /// Also checks the keys of the model's large objects, so that a bad key has the effect that it has in a small one.
    static func end(in session: Session) throws {
        let running = session.runningModels.removeLast()
        running.keyWatch?.end()
        if running.isScoping { session.scopingModels.removeLast() }
        guard let objects = running.largeObjects else { return }
        for object in objects.reversed() { try object.finish() }
    }
}
