/// Decodes any JSON.
final class JSONValueDecoder: TypeDecoder<JSONValue> {
    override func read(_ node: Node) throws -> JSONValue { try JSONValue(node) }
    override func emptyValue(blank: () -> Node) -> JSONValue? { .some(.null) }

    override var showsOpenStrings: Bool { true }

    override func read(_ node: Node, growingIn snapshot: Snapshot) throws -> JSONValue {
        guard node.kind.isContainer else { return try read(node) }
        return try node.kind == .array
            ? .array(node.strict.decode([JSONValue].self)) : .object(node.strict.decode([String: JSONValue].self))
    }
}

extension JSONValue {
    /// The value as it is written. Of the lenient rules only the replacing of invalid Unicode applies.
    init(_ node: Node) throws {
        self = try Self.read(node.strict, depth: 0)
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
            if !members.has(key) { members.add(try read(child, depth: depth + 1), for: key) }
        }
        return .object(members)
    }

    @inline(never)
    private static func checkStack(at node: Node, depth: Int) throws {
        // The runtime releases a value recursively too, and may need more stack for a level than building it does.
        guard Stack.room >= depth * 256 else { throw node.passedLimit(.outOfStack) }
    }
}
