/// Stands before each type's decoder in a snapshot. It keeps the values that have closed, and decides what an open one shows.
final class LiveDecoder<Value: Decodable>: TypeDecoder<Value> {
    private let base: TypeDecoder<Value>
    private let readGrowing: (Node, Snapshot) throws -> Value
    private let isModel: Bool
    private let isCollection: Bool
    private let isEnum: Bool

    init(_ base: TypeDecoder<Value>) {
        (self.base, self.isModel) = (base, base is ModelDecoder<Value>)
        (self.isCollection, self.isEnum) = (base is CollectionDecoder<Value>, isModel && TypeKind.isEnum(Value.self))
        self.readGrowing = base.growingRead
        super.init(name: base.name)
    }

    override func read(_ node: Node) throws -> Value {
        guard let snapshot = node.snapshot else { return try base.read(node) }
        return try snapshot.isOpen(node)
            ? read(open: node.unfinished, in: snapshot) : read(closed: node.settled, in: snapshot)
    }

    @inline(never)
    private func read(closed node: Node, in snapshot: Snapshot) throws -> Value {
        if node.kind == .string, node.session.isProvisional { snapshot.model.note(.whole) }
        // A watch must hear the model ask for its keys.
        let key = KeyWatch.watches(on: node).isEmpty ? BuiltValues.Key(node, by: self) : nil
        if let key, let kept = snapshot.built.closed[key] as? Kept { return kept.value }
        // A `Mapper` reads one value sometimes as an optional and sometimes not, so the value inside is kept too.
        let value = try snapshot.settling(node) {
            try snapshot.built.onceOpen.contains(node.index)
                ? readGrowing(node, snapshot) : base.read(base.holdsNil ? node : node.removing(.isLive))
        }
        if let key { snapshot.built.closed[key] = Kept(value: value) }
        return value
    }

    @inline(never)
    private func read(open node: Node, in snapshot: Snapshot) throws -> Value {
        guard !snapshot.model.isUndecided else { throw NotArrived() }
        if node.kind == .openString {
            snapshot.noteNotArrived()
            if let text = ifSameType(snapshot.openText, as: Value.self) { return text }
            guard base.showsOpenStrings else { throw NotArrived() }
        }
        let (earlyReads, sharesValue) = (snapshot.earlyReads, snapshot.model.index == node.index)
        if try !(sharesValue && isAbsentOptional(node)), let kept = try attempt(open: node, in: snapshot) {
            return kept.value
        }
        if sharesValue, snapshot.earlyReads > earlyReads { snapshot.model.hasOpenChoice = true }
        throw NotArrived()
    }

    /// Nil if too little has arrived.
    private func attempt(open node: Node, in snapshot: Snapshot) throws -> Kept? {
        var outer = snapshot.model
        let (steppedCount, readsChildren) = (snapshot.steppedContainers.count, isModel || isCollection)
        defer {
            if isModel { outer.note(stringOf: snapshot.model) }
            if readsChildren { snapshot.model = outer }
        }
        repeat {
            if readsChildren { snapshot.model = OpenModel(index: node.index, isEnum: isEnum) }
            let kept = try snapshot.attempting(in: node.session) {
                Kept(value: try readGrowing(node, snapshot))
            }
            if let kept, !(isEnum && snapshot.model.isUndecided) { return kept }
        } while snapshot.hideOpenChild(ofSteppedAfter: steppedCount, in: node.context)
        return nil
    }

    /// An optional model whose keys lie in the object of another is not there until one of them is.
    private func isAbsentOptional(_ node: Node) throws -> Bool {
        guard isModel, node.context.optionalObject.isMarked(node, for: self), !node.facts.contains(.isWatched) else {
            return false
        }
        return try findsNoKey(in: node)
    }

    /// Keeps a value that is itself nil apart from no value.
    private struct Kept {
        let value: Value
    }

    override func makeDefault(_ kind: Default, for wanted: WantedValue) throws -> Value? {
        // An empty string or collection says that nothing has come yet. A zero or a case would be taken for data.
        let mayBeEmpty = Value.self == String.self || isCollection || base.isMadeOfOthers && !isEnum
        guard kind != .empty || mayBeEmpty || !wanted.owner.session.isProvisional else { return nil }
        return try base.makeDefault(kind, for: wanted)
    }

    override func elements(of array: Node) throws -> [Value]? {
        array.snapshot == nil ? try base.elements(of: array) : nil
    }

    override func findProblems(inside node: Node, by search: ProblemSearch) throws {
        try base.findProblems(inside: node, by: search)
    }

    override var outline: _Outline { base.outline }
    override var unwrapped: AnyTypeDecoder { base.unwrapped }
    override var holdsNil: Bool { base.holdsNil }
    override var propertyName: String { base.propertyName }
    override var readsDate: Bool { base.readsDate }
    override var defaultCase: Value? { base.defaultCase }
    override func read(null node: Node) throws -> Value { try base.read(null: node) }
    override func emptyValue(blank: () -> Node) throws -> Value? { try base.emptyValue(blank: blank) }
    override func applyOwnRules(to wanted: inout WantedValue) { base.applyOwnRules(to: &wanted) }
    override func reshape(_ node: Node, as role: WantedValue.Role) throws -> Value? { try base.reshape(node, as: role) }
}
