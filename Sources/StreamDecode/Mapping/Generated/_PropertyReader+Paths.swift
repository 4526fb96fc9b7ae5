// The same calls for a path, or for several of which the first that is there counts. They are mutating like the
// others, so that generated code can always declare its reader with `var`.
extension _PropertyReader {
    /// A property that has no default, or whose default is nil.
    public mutating func read<Value: Decodable>(path: String, or others: String...) throws -> Value {
        let map = map
        if let value: Value = map.exact(at: map.find(anyOf: path, others)) { return value }
        guard others.isEmpty else {
            return try map.firstValue(
                of: path, others, read: { try $0.removing(.isMapped).decode(Value.self, as: .bare) },
                otherwise: map.givenOrNil)
        }
        return try map.unforgiving(
            at: .undecided, path, isNested: true, read: { try $0.decode(Value.self) }, otherwise: map.givenOrNil)
    }

    /// A property with `@From(default:)`.
    public mutating func read<Value: Decodable>(
        path: String, or others: String..., default defaultValue: @autoclosure () throws -> Value
    ) throws -> Value {
        try given(path, others) ?? defaultValue()
    }

    /// A property whose initial value is its default.
    public mutating func update<Value: Decodable>(_ property: inout Value, path: String, or others: String...) throws {
        if let value: Value = try given(path, others) { property = value }
    }

    /// The error for a tag that no case has.
    public func unknownTag(at path: String, of type: Any.Type) throws -> any Error {
        (try map.follow(path).value ?? map.node).refusal(asCaseOf: type)
    }

    private func given<Value: Decodable>(_ path: String, _ others: [String]) throws -> Value? {
        let map = map
        let lookup = map.find(anyOf: path, others)
        if let value: Value = map.exact(at: lookup) { return value }
        return try others.isEmpty ? map.given(at: lookup, path, isNested: true) : map.firstGiven(of: path, others)
    }
}
