// The same calls for a path, or for several of which the first that is there counts. They are mutating like the
// others, so that generated code can always declare its reader with `var`.
extension _PropertyReader {
    /// A property that has no default.
    @inlinable @inline(always) @_disfavoredOverload
    public mutating func read<Value: Decodable>(
        path: String, or others: String..., steps: (borrowing Self) -> Spot = { _ in .nowhere }
    ) throws -> Value {
        if let value: Value = exact(by: steps) { return value }
        let map = map
        if let value: Value = map.exact(at: map.find(Value.self, at: path, or: others)) { return value }
        return try map.givenOrNil(at: path, or: others)
    }

    /// An optional, whose default is nil.
    @inlinable @inline(always)
    public mutating func read<Value: Decodable>(
        path: String, or others: String..., steps: (borrowing Self) -> Spot = { _ in .nowhere }
    ) throws -> Value? {
        if let value: Value = exact(by: steps) { return value }
        let map = map
        let lookup = map.find(Value.self, at: path, or: others)
        if let value: Value = map.exact(at: lookup) { return value }
        return map.isAbsent(at: lookup) ? nil : try map.givenOrNil(at: path, or: others) as Value?
    }

    /// A property with `@From(default:)`.
    @inlinable @inline(always)
    public mutating func read<Value: Decodable>(
        path: String, or others: String..., steps: (borrowing Self) -> Spot = { _ in .nowhere },
        default defaultValue: @autoclosure () throws -> Value
    ) throws -> Value {
        try exact(by: steps) ?? map.given(at: path, or: others) ?? defaultValue()
    }

    /// A property whose initial value is its default.
    @inlinable @inline(always)
    public mutating func update<Value: Decodable>(
        _ property: inout Value, path: String, or others: String..., steps: (borrowing Self) -> Spot = { _ in .nowhere }
    ) throws {
        if let value: Value = try exact(by: steps) ?? map.given(at: path, or: others) { property = value }
    }

    /// A constant. It may be absent, and any other value is an error.
    public mutating func check<Value: Decodable & Equatable>(_ constant: Value, path: String, or others: String...)
        throws
    {
        try map.check(constant, at: path, or: others)
    }

    /// The payload of a case. A dictionary does not get the tag.
    public mutating func read<Value: Decodable>(besideTag key: String) throws -> Value {
        let map = map
        map.node.session.takenMembers.append(try map.members.value(for: key) ?? map.node)
        defer { map.node.session.takenMembers.removeLast() }
        return try map.givenOrNil(at: "", or: [])
    }

    /// The name of a case, for a tag that is no string. A Boolean is only compared with the names, so nothing is lost.
    public func tag(at path: String, refusedWith error: any Error) throws -> String {
        guard let value = try? map.follow(path).value, let name = String.coerced(value.token) else { throw error }
        return name
    }

    /// The error for a tag that no case has.
    public func unknownTag(at path: String, of type: Any.Type) throws -> any Error {
        (try map.follow(path).value ?? map.node).refusal(asCaseOf: type)
    }
}

extension Mapper {
    func check<Value: Decodable & Equatable>(_ constant: Value, at path: String, or others: [String]) throws {
        if let value: Value = exact(at: find(Value.self, at: path, or: others)), value == constant { return }
        for path in [path] + others {
            guard let value = try follow(path).foundValue(), !value.isOpen else { continue }
            guard try value.removing(.isMapped).decode(Value.self, as: .bare) == constant else {
                let mirror = Mirror(reflecting: constant)
                let shown: Any = mirror.displayStyle == .optional ? mirror.children.first?.value ?? "null" : constant
                let text = shown is any Numeric || shown is Bool ? "\(shown)" : "\(shown)".quotedAsJSON
                throw value.corrupted("Expected the constant \(text).")
            }
        }
    }

    /// Where `exact` may find the value. For a type that it cannot read, the search is not worth making.
    @inlinable @inline(always)
    func find<Value>(_ type: Value.Type, at path: String, or others: [String]) -> Lookup {
        let isScalar = type == String.self || type == Int.self || type == Double.self || type == Bool.self
        return isScalar ? find(along: path, or: others) : .undecided
    }

    @usableFromInline
    func find(along path: String, or others: [String]) -> Lookup {
        let lookup = find(anyOf: path, others)
        guard lookup == .undecided, others.isEmpty, let value = plainValue(along: path) else { return lookup }
        return .found(value.index)
    }

    @inlinable @inline(always)
    func given<Value: Decodable>(at path: String, or others: [String]) throws -> Value? {
        let lookup = find(Value.self, at: path, or: others)
        if let value: Value = exact(at: lookup) { return value }
        if isAbsent(at: lookup) { return nil }
        return try others.isEmpty ? given(at: .undecided, path, isNested: true) : firstGiven(of: path, others)
    }

    @usableFromInline
    func givenOrNil<Value: Decodable>(at path: String, or others: [String]) throws -> Value {
        guard others.isEmpty else {
            return try firstValue(
                of: path, others, read: { try $0.removing(.isMapped).decode(Value.self, as: .bare) },
                otherwise: givenOrNil)
        }
        if path.isEmpty, holdsNil(Value.self), try lacksKeys(of: Value.self) {
            return try givenOrNil(at: PathEnd(owner: node), failure: nil)
        }
        return try unforgiving(
            at: .undecided, path, isNested: true, read: { try $0.decode(Value.self) }, otherwise: givenOrNil)
    }
}
