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

// The steps of a path, which the macro has parsed. They go through plain objects and short arrays, and give up on all else.
extension _PropertyReader {
    /// Where some steps have led.
    public struct Spot {
        @usableFromInline let lookup: Lookup

        /// For a path whose steps are left to a `Mapper`.
        public static var nowhere: Spot { Spot(.undecided) }

        @usableFromInline
        init(_ lookup: Lookup) { self.lookup = lookup }
    }

    /// A key of the model's object.
    @inlinable @inline(always)
    public func find(_ key: StaticString) -> Spot { Spot(find(own: LiteralKey(key))) }

    /// Like the `find` above, if the key that comes before it is absent.
    @inlinable @inline(always)
    public func find(_ key: StaticString, unless earlier: Spot) -> Spot {
        if case .absent = earlier.lookup { find(key) } else { earlier }
    }

    /// A key further along a path.
    @inlinable @inline(always)
    public func find(_ key: StaticString, in object: Spot) -> Spot { Spot(find(LiteralKey(key), in: object.lookup)) }

    /// An index further along a path.
    public func find(_ position: Int, in array: Spot) -> Spot {
        guard case .found(let index) = array.lookup else { return Spot(.undecided) }
        let lookup = object.with { ElementIndex.find(position, inShort: $0.at(index)) }
        return Spot(lookup == .absent ? .undecided : lookup)
    }

    @usableFromInline
    func find(own key: LiteralKey) -> Lookup {
        cursor.comparesBytes ? member(key, ofObjectAt: object.with(\.index)) : .undecided
    }

    /// It is never absent, since the path may be meant as one key.
    @usableFromInline
    func find(_ key: LiteralKey, in container: Lookup) -> Lookup {
        guard case .found(let index) = container, object.with({ Members.isPlain($0.at(index)) }) else {
            return .undecided
        }
        let lookup = member(key, ofObjectAt: index)
        return lookup == .absent ? .undecided : lookup
    }

    /// The value of a scalar that needs no rule. Otherwise nil, and for any other type the steps are not taken.
    @inlinable @inline(always)
    func exact<Value>(by steps: (borrowing Self) -> Spot) -> Value? {
        if Value.self == String.self { return asSameType(exactString(at: steps(self).lookup)) }
        if Value.self == Int.self { return asSameType(exactInt(at: steps(self).lookup)) }
        if Value.self == Double.self { return asSameType(exactDouble(at: steps(self).lookup)) }
        if Value.self == Bool.self { return asSameType(exactBool(at: steps(self).lookup)) }
        return nil
    }

    @usableFromInline func exactString(at lookup: Lookup) -> String? { exact(at: lookup) }
    @usableFromInline func exactInt(at lookup: Lookup) -> Int? { exact(at: lookup) }
    @usableFromInline func exactDouble(at lookup: Lookup) -> Double? { exact(at: lookup) }
    @usableFromInline func exactBool(at lookup: Lookup) -> Bool? { exact(at: lookup) }

    @inline(__always)
    private func member(_ key: LiteralKey, ofObjectAt index: Int) -> Lookup {
        guard events[index].length < WideObjects.minMembers else { return .undecided }
        return Lookup(events.firstMember(ofObjectAt: index) { key.matches($0.bytes) })
    }
}
