// The calls for a plain key. They are inlined into the model, where the type is known and the tests on it fold away.
extension _PropertyReader {
    /// A property that has no default.
    @inlinable @inline(always) @_disfavoredOverload
    public mutating func read<Value: Decodable>(_ key: StaticString) throws -> Value {
        let key = LiteralKey(key)
        if Value.self == String.self { return asSameType(try string(key)) }
        if Value.self == Int.self { return asSameType(try int(key)) }
        if Value.self == Double.self { return asSameType(try double(key)) }
        if Value.self == Bool.self { return asSameType(try bool(key)) }
        return try required(key)
    }

    /// An array, which is often empty.
    @inlinable @inline(always)
    public mutating func read<Element: Decodable>(_ key: StaticString) throws -> [Element] {
        let key = LiteralKey(key)
        guard let lookup = findUnlessEmptyArray(key) else { return [] }
        return try required(found: lookup, key)
    }

    /// An optional, whose default is nil.
    @inlinable @inline(always)
    public mutating func read<Value: Decodable>(_ key: StaticString) throws -> Value? {
        let key = LiteralKey(key)
        if Value.self == String.self { return asSameType(try optionalString(key)) }
        if Value.self == Int.self { return asSameType(try optionalInt(key)) }
        if Value.self == Double.self { return asSameType(try optionalDouble(key)) }
        if Value.self == Bool.self { return asSameType(try optionalBool(key)) }
        guard let lookup = findUnlessAbsent(key) else { return nil }
        return try nilIfMissing(at: lookup, key)
    }

    /// A property with `@From(default:)`.
    @inlinable @inline(always)
    public mutating func read<Value: Decodable>(
        _ key: StaticString, default defaultValue: @autoclosure () throws -> Value
    ) throws -> Value {
        try given(LiteralKey(key)) ?? defaultValue()
    }

    /// A property whose initial value is its default.
    @inlinable @inline(always)
    public mutating func update<Value: Decodable>(_ property: inout Value, from key: StaticString) throws {
        if let value: Value = try given(LiteralKey(key)) { property = value }
    }

    /// Nil where the default is to be used.
    @inlinable @inline(always)
    mutating func given<Value: Decodable>(_ key: LiteralKey) throws -> Value? {
        if Value.self == String.self { return asSameType(try givenString(key)) }
        if Value.self == Int.self { return asSameType(try givenInt(key)) }
        if Value.self == Double.self { return asSameType(try givenDouble(key)) }
        if Value.self == Bool.self { return asSameType(try givenBool(key)) }
        guard let lookup = findUnlessAbsent(key) else { return nil }
        return try given(at: lookup, key)
    }
}
