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
        return try map.requiredUnlessOptional(at: path, or: others)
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
        return map.isAbsent(at: lookup) ? nil : try map.requiredUnlessOptional(at: path, or: others) as Value?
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
        return try others.isEmpty ? given(along: path) : firstGiven(of: path, others)
    }

    @usableFromInline
    func given<Value: Decodable>(along path: String) throws -> Value? {
        func read() throws -> Value? { try given(at: .undecided, path, isNested: true) }
        return try path.isEmpty ? flattening(Value.self, read) : read()
    }

    @usableFromInline
    func requiredUnlessOptional<Value: Decodable>(at path: String, or others: [String]) throws -> Value {
        guard others.isEmpty else {
            return try firstValue(
                of: path, others, read: { try $0.removing(.isMapped).decode(Value.self, as: .bare) },
                otherwise: requiredUnlessOptional)
        }
        return try path.isEmpty
            ? flattening(Value.self) { try requiredUnlessOptional(along: "") } : requiredUnlessOptional(along: path)
    }

    func requiredUnlessOptional<Value: Decodable>(along path: String) throws -> Value {
        if path.isEmpty, holdsNil(Value.self), try lacksKeys(of: Value.self) {
            return try requiredUnlessOptional(at: PathEnd(owner: node), failure: nil)
        }
        return try unforgiving(
            at: .undecided, path, isNested: true, read: { try $0.decode(Value.self) }, otherwise: requiredUnlessOptional
        )
    }
}
