/// Decodes an object into a dictionary. Its keys are data, so no strategy or rule touches them.
final class DictionaryPlan<Key: Decodable & Hashable, Value: Decodable>: Plan<[Key: Value]> {
    private let value: Plan<Value>
    private let makeKey: (String, Node) throws -> Key

    init(_ plans: Plans, makeKey: @escaping (String, Node) throws -> Key) {
        self.value = plans.plan(for: Value.self)
        self.makeKey = makeKey
    }

    override func read(_ node: Node) throws -> [Key: Value] {
        guard node.kind == .object else { return try read(misshapen: node, wanting: .object) }
        if let container = try node.foreignContainerIfKeysWereRenamed() {
            return try container.decode([Key: Value].self)
        }
        var values = [Key: Value](minimumCapacity: Int(node.event.length))
        try node.forEachMember(expected: value, key: makeKey) { key, member in
            if values.index(forKey: key) == nil { try value.read(element: member) { values[key] = $0 } }
        }
        return values
    }

    override func emptyValue(blank: () -> Node) -> [Key: Value]? { [:] }
}

extension Node {
    /// Calls `body` with each member of an object whose keys are data.
    @inline(__always)
    func forEachMember<Key>(
        expected: AnyPlan, key makeKey: (String, Node) throws -> Key, _ body: (Key, Node) throws -> Void
    ) throws {
        if !event.isOpen { scope.events[keyTypeNumberOfObjectAt: index] = nil }
        try forEachChild { member in
            if let key = try member.dataKey(expected: expected, makeKey) { try body(key, member) }
        }
    }

    /// This member's key, or nil if it is bad and the rules drop the member.
    @inline(__always)
    func dataKey<Key>(expected: AnyPlan, _ makeKey: (String, Node) throws -> Key) throws -> Key? {
        do {
            return try makeKey(try writtenKey(), self)
        } catch  where mode.contains(.skipsElements) {
            report(.skipped, expected: expected.name, action: "dropped", after: error)
            return nil
        }
    }
}
