/// Stands before each type's decoder in a snapshot. It keeps the values that have closed, and decides what an open one shows.
final class LiveDecoder<Value: Decodable>: TypeDecoder<Value> {
    private let base: TypeDecoder<Value>
    private let isModel: Bool

    init(_ base: TypeDecoder<Value>) {
        (self.base, self.isModel) = (base, base is ModelDecoder<Value>)
        super.init(name: base.name)
    }

    override func read(_ node: Node) throws -> Value {
        guard let snapshot = node.snapshot else { return try base.read(node) }
        return try snapshot.isOpen(node)
            ? read(open: node.unfinished, in: snapshot) : read(closed: node.settled, in: snapshot)
    }

    @inline(never)
    private func read(closed node: Node, in snapshot: Snapshot) throws -> Value {
        if node.kind == .string, node.session.isProvisional { snapshot.note(.whole) }
        // A watch must hear the model ask for its keys.
        let key = KeyWatch.watches(opening: node).isEmpty ? BuiltValues.Key(node, by: self) : nil
        if let key, let kept = snapshot.built.closed[key] as? Kept { return kept.value }
        // A `Mapper` reads one value sometimes as an optional and sometimes not, so the value inside is kept too.
        let value = try snapshot.settling(node) {
            try snapshot.built.onceOpen.contains(node.index)
                ? base.read(node, growingIn: snapshot) : base.read(base.holdsNil ? node : node.removing(.isLive))
        }
        if let key { snapshot.built.closed[key] = Kept(value: value) }
        return value
    }

    @inline(never)
    private func read(open node: Node, in snapshot: Snapshot) throws -> Value {
        if node.kind == .openString {
            snapshot.note(.notArrived)
            if let text = ifSameType(snapshot.openText, as: Value.self) { return text }
            guard base.showsOpenStrings else { throw NotArrived() }
        }
        let (outerString, steppedCount) = (snapshot.firstString, snapshot.steppedContainers.count)
        defer { if outerString != .unread { snapshot.firstString = outerString } }
        repeat {
            snapshot.firstString = .unread
            do {
                let value = try base.read(node, growingIn: snapshot)
                // Its case may rest on half a tag, or on a default.
                if snapshot.firstString == .notArrived, isEnum(value) { throw NotArrived() }
                return value
            } catch  where node.session.isRepairable(error) && !snapshot.isSettled(error) {}
        } while snapshot.hideOpenChild(ofSteppedAfter: steppedCount)
        throw NotArrived()
    }

    private func isEnum(_ value: Value) -> Bool { isModel && Mirror(reflecting: value).displayStyle == .enum }

    /// Apart from `Any`, where a nil would be lost.
    private struct Kept {
        let value: Value
    }

    override func makeDefault(_ kind: Default, for wanted: WantedValue) throws -> Value? {
        guard let value = try base.makeDefault(kind, for: wanted) else { return nil }
        return kind == .empty && wanted.owner.session.isProvisional && isEnum(value) ? nil : value
    }

    override func elements(of array: Node) throws -> [Value]? {
        array.snapshot == nil ? try base.elements(of: array) : nil
    }

    override var holdsNil: Bool { base.holdsNil }
    override var propertyName: String { base.propertyName }
    override var readsDate: Bool { base.readsDate }
    override var defaultCase: Value? { base.defaultCase }
    override func read(null node: Node) throws -> Value { try base.read(null: node) }
    override func emptyValue(blank: () -> Node) throws -> Value? { try base.emptyValue(blank: blank) }
    override func applyOwnRules(to wanted: inout WantedValue) { base.applyOwnRules(to: &wanted) }
    override func reshape(_ node: Node, as role: WantedValue.Role) throws -> Value? { try base.reshape(node, as: role) }
}
