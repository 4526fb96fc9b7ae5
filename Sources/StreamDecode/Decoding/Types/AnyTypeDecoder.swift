/// What is known about a type without naming it.
class AnyTypeDecoder: TypeCache.Entry {
    /// The type, as errors and repairs name it.
    final let name: String
    final let declaresDefaults: (any DeclaresDefaults.Type)?
    final let isScalar: Bool
    final let isStrict: Bool
    final let finishesMapping: Bool
    final let ownRules: OwnRules?
    /// Whether a model that fits the window needs nothing but its initialiser.
    final let isPlain: Bool
    /// It may inherit an initialiser that leaves some of its properties unread.
    private final let isClass: Bool
    private final let isPlainValue: Bool

    init(_ type: Any.Type, name: String? = nil) {
        self.name = name ?? String(describing: type)
        self.declaresDefaults = type as? any DeclaresDefaults.Type
        self.isScalar = type is any JSONScalar.Type
        self.isStrict = type is any StrictlyDecoded.Type
        self.finishesMapping = type is any FinishesMapping.Type
        self.ownRules = OwnRules(of: type)
        self.isPlain = !isStrict && !finishesMapping && declaresDefaults == nil && ownRules == nil
        self.isClass = type is AnyClass
        self.isPlainValue = isPlain && !isClass
    }

    /// Whether an array or object that fits the window needs nothing but the model's initialiser.
    final func isPlain(at node: Node) -> Bool {
        !node.facts.contains(.hasOwnDates) && (isPlainValue || isPlain && !node.session.hasListener)
    }

    /// Runs a model's initialiser, with all that its protocols and its size ask for before and after.
    ///
    /// That work is in calls of its own, so that little of it stays on the stack for each level of a recursive model.
    final func build<Model>(from node: Node, _ make: (Node) throws -> Model) throws -> Model {
        var model = try initialize(from: node, make)
        if finishesMapping { try finish(&model) }
        return model
    }

    /// The same for a model without `hasRules`, in less stack.
    @inline(__always)
    final func buildWithoutRules<Model>(from node: Node, _ make: (Node) throws -> Model) throws -> Model {
        push(node)
        var model = try run(make, on: sealedIfStrict(node).asModel(self))
        if finishesMapping { try finish(&model) }
        return model
    }

    /// Whether rules of the model or of the one around it hold, or its keys may have to be watched.
    final func hasRules(at node: Node) -> Bool {
        ownRules != nil || node.facts.contains(.hasOwnDates) || isClass && node.session.hasListener
    }

    /// As `build`, without `didFinishMapping()`.
    final func initialize<Model>(from node: Node, _ make: (Node) throws -> Model) throws -> Model {
        func makeAndReport(_ node: Node) throws -> Model {
            let model = try make(node)
            if isClass { try reportUnreadProperties(of: model, in: node) }
            return model
        }
        return try run(makeAndReport, on: try begin(node))
    }

    @inline(__always)
    private func run<Model>(_ make: (Node) throws -> Model, on node: Node) throws -> Model {
        let model: Model
        do {
            model = try make(node)
        } catch {
            try end(node)
            throw error
        }
        try end(node)
        return model
    }

    @inline(never)
    private func push(_ node: Node) {
        node.session.runningModels.append(RunningModel(decoder: ObjectIdentifier(self), byteOffset: node.byteOffset))
    }

    /// The node under the rules that hold inside a model that reads one scalar.
    final func entering(scalar node: Node) -> Node {
        ownRules == nil ? sealedIfStrict(node) : entering(node)
    }

    private func entering(_ node: Node) -> Node {
        var node = sealedIfStrict(node)
        // A range, or a property wrapper around a list, is a collection of the model around it as far as dates go.
        if ownRules == nil, node.facts.contains(.hasOwnDates), node.kind == .array {
            return node.removing(.hasOwnKeyRules).adding(.hidesDeclaredDefaults)
        }
        node = node.asModel(self)
        guard let ownRules else { return node }
        if ownRules.dateStrategy != nil { node.facts.insert(.hasOwnDates) }
        node.facts.remove(.usesMapperDates)
        if !ownRules.keyRules.isEmpty { node.facts.insert(.hasOwnKeyRules) }
        return node
    }

    private func sealedIfStrict(_ node: Node) -> Node {
        isStrict ? node.strict : node
    }

    /// Calls the model's `didFinishMapping()`.
    @inline(never)
    final func finish<Model>(_ model: inout Model) throws {
        guard var finishing = model as? any FinishesMapping else { return }
        try finishing.didFinishMapping()
        model = finishing as? Model ?? model
    }

    /// Returns the node for the model's initialiser.
    private func begin(_ outer: Node) throws -> Node {
        var node = entering(outer)
        let session = node.session
        if let ownRules, !ownRules.scopedKeyRules.isEmpty {
            for rule in ownRules.scopedKeyRules { try rule.path?.validate() }
            session.scopingModels.append((ownRules, node.location.components.count))
            node.facts.insert(.renamesKeys)
        }
        push(node)
        session.runningModels[session.runningModels.count - 1].isScoping = ownRules?.scopedKeyRules.isEmpty == false
        if isClass, session.hasListener, node.kind == .object, node.innerLeniency.repairsProperties,
            session.unreadProperties[ObjectIdentifier(self)]?.isEmpty != true
        {
            session.runningModels[session.runningModels.count - 1].keyWatch = KeyWatch(startingOn: node)
            node.facts.insert(.isWatched)
        }
        return node
    }

    private func reportUnreadProperties(of model: some Any, in node: Node) throws {
        guard let watch = node.session.runningModels.last?.keyWatch, watch.wasOpened else { return }
        var unread = node.session.unreadProperties[ObjectIdentifier(self)] ?? UnreadProperties(of: model)
        try unread.report(in: node, askedKeys: watch.askedKeys)
        node.session.unreadProperties[ObjectIdentifier(self)] = unread
    }

    /// Also checks the keys of the large objects that the model opened, so that a bad key has the effect that it has
    /// in a small object. It does not use the type decoder, which would take more stack at each level.
    private func end(_ node: Node) throws {
        let running = node.session.runningModels.removeLast()
        running.keyWatch?.end()
        if running.isScoping { node.session.scopingModels.removeLast() }
        guard let objects = running.largeObjects else { return }
        for object in objects.reversed() { try object.finish() }
    }
}
