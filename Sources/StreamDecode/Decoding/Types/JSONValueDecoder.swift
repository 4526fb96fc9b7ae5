/// Decodes any JSON.
final class JSONValueDecoder: TypeDecoder<JSONValue> {
    override func read(_ node: Node) throws -> JSONValue { try node.jsonValue() }
    override func emptyValue(blank: () -> Node) -> JSONValue? { .some(.null) }
}

extension Node {
    /// The value as it is written. Of the lenient rules only the replacing of invalid Unicode applies.
    func jsonValue() throws -> JSONValue {
        try strict.jsonValue(depth: 0)
    }

    @inline(__always)
    private func jsonValue(depth: Int) throws -> JSONValue {
        try kind == .array ? jsonArray(depth: depth) : kind == .object ? jsonObject(depth: depth) : jsonScalar()
    }

    @inline(never)
    private func jsonScalar() throws -> JSONValue {
        switch kind {
        case .true, .false: .bool(kind == .true)
        case .number, .nonFiniteNumber: .number(JSONNumber(token))
        case .string: .string(try scalar())
        default: .null
        }
    }

    @inline(never)
    private func jsonArray(depth: Int) throws -> JSONValue {
        try checkStack(depth: depth)
        var (elements, children) = (
            [JSONValue](), try ChildCursor(self, bytesPerChild: MemoryLayout<JSONValue>.inGrowingArray)
        )
        if children.countInRun > 0 { elements.reserveCapacity(children.countInRun) }
        while let child = try children.next() { elements.append(try child.jsonValue(depth: depth + 1)) }
        return .array(elements)
    }

    @inline(never)
    private func jsonObject(depth: Int) throws -> JSONValue {
        try checkStack(depth: depth)
        if let members: [String: JSONValue] = try openDictionary() { return .object(members) }
        var children = try ChildCursor(self, bytesPerChild: MemoryLayout<(String, JSONValue)>.inGrowingTable)
        var members = [String: JSONValue](minimumCapacity: children.countInRun)
        while let child = try children.next() {
            let key = try child.writtenKey()
            if !members.has(key) { members.add(try child.jsonValue(depth: depth + 1), for: key) }
        }
        return .object(members)
    }

    @inline(never)
    private func checkStack(depth: Int) throws {
        // The runtime releases a value recursively too, and may need more stack for a level than building it does.
        guard Stack.room >= depth * 256 else { throw passedLimit(.outOfStack) }
    }
}
