/// Decodes any JSON.
final class JSONValueDecoder: TypeDecoder<JSONValue> {
    override func read(_ node: Node) throws -> JSONValue {
        try node.isTrimmedPayload ? read(children: node) : JSONValue(node)
    }

    override func emptyValue(blank: () -> Node) -> JSONValue? { .some(.null) }

    override var showsOpenStrings: Bool { true }
    override var readsAnyValue: Bool { true }

    func read(children node: Node) throws -> JSONValue {
        // No child may be dropped for its invalid Unicode, which is all that it can fail on.
        let node = node.leniency.contains(.replacesUnicode) ? node : node.strict
        return try node.kind == .array
            ? .array(node.decode([JSONValue].self)) : .object(node.decode([String: JSONValue].self))
    }
}

extension JSONValue {
    /// The value as it is written. A lenient rule may only replace invalid Unicode, or drop one of two equal keys.
    init(_ node: Node) throws {
        self = try Self.read(node, depth: 0)
    }

    @inline(__always)
    private static func read(_ node: Node, depth: Int) throws -> JSONValue {
        guard node.kind.isContainer else { return try read(scalar: node) }
        return try node.kind == .array ? read(array: node, depth: depth) : read(object: node, depth: depth)
    }

    private static func read(scalar node: Node) throws -> JSONValue {
        switch node.kind {
        case .true, .false: .bool(node.kind == .true)
        case .number, .nonFiniteNumber: .number(JSONNumber(node.token))
        case .string, .openString: .string(try node.scalar())
        default: .null
        }
    }

    private static func read(array: Node, depth: Int) throws -> JSONValue {
        try checkStack(at: array, depth: depth)
        var children = try ChildCursor(array, bytesPerChild: MemoryLayout<JSONValue>.inGrowingArray)
        var elements: [JSONValue] = []
        if children.countInRun > 0 { elements.reserveCapacity(children.countInRun) }
        while let child = try children.next() { elements.append(try read(child, depth: depth + 1)) }
        return .array(elements)
    }

    private static func read(object: Node, depth: Int) throws -> JSONValue {
        try checkStack(at: object, depth: depth)
        if let members = try [String: JSONValue](opening: object) { return .object(members) }
        var children = try ChildCursor(object, bytesPerChild: MemoryLayout<(String, JSONValue)>.inGrowingTable)
        var members = [String: JSONValue](minimumCapacity: children.countInRun)
        while let child = try children.next() {
            let key = try child.writtenKey()
            guard try members.admits(key, of: child, in: object) else { continue }
            members.add(try read(child, depth: depth + 1), for: key)
        }
        return .object(members)
    }

    @inline(never)
    private static func checkStack(at node: Node, depth: Int) throws {
        // The runtime releases a value recursively too, and may need more stack for a level than building it does.
        guard Stack.room >= depth * 256 else { throw node.passedLimit(.outOfStack) }
    }
}
