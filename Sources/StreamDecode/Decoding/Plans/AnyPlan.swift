/// What is known about a type without naming it.
class AnyPlan: TypeCache.Entry {
    /// The type, as errors and repairs name it.
    final let name: String
    final let declaresDefaults: (any DeclaresDefaults.Type)?
    final let isScalar: Bool
    final let isStrict: Bool
    final let finishesMapping: Bool
    /// Whether a model that fits the window needs nothing but its initialiser.
    final let isPlain: Bool

    init(_ type: Any.Type) {
        self.name = String(describing: type)
        self.declaresDefaults = type as? any DeclaresDefaults.Type
        self.isScalar = type is any JSONScalar.Type
        self.isStrict = type is any StrictlyDecoded.Type
        self.finishesMapping = type is any FinishesMapping.Type
        self.isPlain = !isStrict && !finishesMapping && declaresDefaults == nil
    }

    /// Runs a model's initialiser, with all that its protocols and its size ask for before and after.
    ///
    /// That work is in calls of its own, so that little of it stays on the stack for each level of a recursive model.
    @inline(__always)
    final func build<Model>(from node: Node, _ make: (Node) throws -> Model) throws -> Model {
        var model = try initialize(from: node, make)
        if finishesMapping { try finish(&model) }
        return model
    }

    /// The same without `didFinishMapping()`.
    @inline(__always)
    final func initialize<Model>(from node: Node, _ make: (Node) throws -> Model) throws -> Model {
        begin(node)
        let node = sealedIfStrict(node).asModel(self)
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

    /// The node under the rules that hold inside the model.
    @inline(__always)
    final func sealedIfStrict(_ node: Node) -> Node {
        node.with(isStrict ? node.mode.strict : node.mode)
    }

    /// Calls the model's `didFinishMapping()`.
    @inline(never)
    final func finish<Model>(_ model: inout Model) throws {
        guard var finishing = model as? any FinishesMapping else { return }
        try finishing.didFinishMapping()
        model = finishing as? Model ?? model
    }

    @inline(never)
    private func begin(_ node: Node) {
        node.session.runningModels.append(RunningModel(plan: ObjectIdentifier(self), byteOffset: node.byteOffset))
    }

    /// Checks the keys of the large objects that the model opened, so that a bad key has the effect that it has in a
    /// small object.
    @inline(never)
    private func end(_ node: Node) throws {
        guard let objects = node.session.runningModels.removeLast().largeObjects else { return }
        for object in objects.reversed() { try object.finish() }
    }
}
