/// What is known about a type without naming it.
class AnyTypeDecoder: TypeCache.Entry {
    /// The type, as errors and repairs name it.
    final let name: String
    final let declaresDefaults: (any DeclaresDefaults.Type)?
    final let isStrict: Bool
    final let finishesMapping: Bool
    final let isDeserializable: Bool
    final let ownRules: OwnRules?
    /// Nil unless it is a class.
    final let unreadProperties: UnreadProperties?
    /// Whether the type has none of the library's protocols that ask for work before or after its initialiser.
    final let isPlain: Bool

    init(_ type: Any.Type, name: String? = nil) {
        self.name = name ?? String(describing: type)
        self.declaresDefaults = type as? any DeclaresDefaults.Type
        self.isStrict = type is any StrictlyDecoded.Type
        self.finishesMapping = type is any FinishesMapping.Type
        self.isDeserializable = type is any Deserializable.Type
        self.ownRules = OwnRules(of: type)
        self.unreadProperties = type is AnyClass ? UnreadProperties() : nil
        self.isPlain = !isStrict && !finishesMapping && declaresDefaults == nil && ownRules == nil
    }

    /// Whether the type is `Date`, or wraps it.
    var readsDate: Bool { false }

    /// Whether it reads an object whose keys are data.
    var isDictionary: Bool { false }

    /// Whether it is `JSONValue` or `RawJSON`.
    var readsAnyValue: Bool { false }

    /// The decoder of the type inside any optionals and wrappers.
    var unwrapped: AnyTypeDecoder { self }

    /// Whether a value that a property loses is an error. For a plain `Decodable` it is none, as under Foundation.
    var needsEveryProperty: Bool { isDeserializable }

    /// Whether this is a class that may leave a property unread, where that would be told.
    @inline(__always)
    final func mayLoseProperties(at node: Node) -> Bool {
        unreadProperties != nil && !node.session.wholeClasses.contains(ObjectIdentifier(self))
            && (needsEveryProperty || node.session.hasListener && node.innerLeniency.repairsProperties)
    }

    /// Empty unless the type has `@Mappable`.
    var outline: _Outline { _Outline() }

    /// Whether that outline has all that it reads.
    var listsAllReads: Bool { false }

    /// All its paths, if it has `@Mappable`, they alone say whether it is there, and its keys do not.
    var longPaths: [String]? { nil }

    /// Whether it makes a record of a line that is not JSON.
    var readsBrokenLines: Bool { false }

    /// Adds the problems of the children of a value that it could not read. If it adds none, the value itself is the problem.
    func findProblems(inside node: Node, by search: ProblemSearch) throws {}

    /// Reads a value, only for what that shows.
    func run(on value: Node) throws {}

    /// Whether a value that was refused can be read under the rules that its node has now.
    func accepts(_ value: Node, as role: WantedValue.Role) -> Bool { false }

    /// Runs a model's initialiser, with all that its protocols and its size ask for before and after.
    ///
    /// That work is in calls of its own, so that little of it stays on the stack for each level of a recursive model.
    @inline(__always)
    final func build<Model>(from outer: Node, finishing: Bool = true, _ make: (Node) throws -> Model) throws -> Model {
        let node = try RunningModel.begin(self, at: outer)
        var model: Model
        do {
            model = try make(node)
            if unreadProperties != nil { try checkProperties(of: model, in: node.session) }
        } catch {
            try RunningModel.end(in: node.session, after: error)
            throw error
        }
        try RunningModel.end(in: node.session)
        if finishing, finishesMapping, !node.session.isProvisional { try finish(&model) }
        return model
    }

    /// The node under the rules that hold inside the model.
    final func entering(_ outer: Node) -> Node {
        let node = (isStrict ? outer.strict : outer).adding(isDeserializable ? .isInOwnModel : [])
        guard let ownRules else {
            // A range, or a property wrapper around a list, is a collection of the model around it as far as dates go.
            let isCollection = node.facts.contains(.hasOwnDates) && node.kind == .array
            if isCollection { return node.removing(.hasOwnKeyRules).adding(.hidesDeclaredDefaults) }
            return node.kind.isContainer ? node.asModel(self) : node
        }
        return node.asModel(self).removing(.usesMapperDates).adding(ownRules.dateStrategy == nil ? [] : .hasOwnDates)
            .adding(ownRules.keyRules.isEmpty ? [] : .hasOwnKeyRules)
    }

    @inline(never)
    private func checkProperties(of model: some Any, in session: Session) throws {
        guard let watch = session.runningModels.last?.keyWatch else { return }
        try unreadProperties?.check(model, of: self, watchedBy: watch)
    }

    /// Calls the model's `didFinishMapping()`.
    @inline(never)
    final func finish<Model>(_ model: inout Model) throws {
        guard var finishing = model as? any FinishesMapping else { return }
        try finishing.didFinishMapping()
        model = finishing as? Model ?? model
    }
}
