extension Mapper {
    /// The value at a path, or `defaultValue` if it is absent or null, which is no repair.
    ///
    /// A value that is there but cannot be read is an error, unless the decoder has ``Leniency/fillDefaults``.
    @inlinable @inline(always)
    public func from<Value: Decodable>(
        _ keyPath: String, default defaultValue: @autoclosure () throws -> Value, keyPathIsNested: Bool = true
    ) throws -> Value {
        let lookup = find(keyPath, isNested: keyPathIsNested)
        if let value: Value = exact(at: lookup) { return value }
        return try given(at: lookup, keyPath, isNested: keyPathIsNested) ?? defaultValue()
    }

    /// The value at a path, nil if it is null, or `defaultValue` if it is absent.
    ///
    /// A value that is there but cannot be read is an error, unless the decoder has ``Leniency/fillDefaults``.
    @inlinable @inline(always)
    public func from<Value: Decodable>(
        _ keyPath: String, default defaultValue: @autoclosure () throws -> Value?, keyPathIsNested: Bool = true
    ) throws -> Value? {
        let lookup = find(keyPath, isNested: keyPathIsNested)
        if let value: Value = exact(at: lookup) { return value }
        if isNull(at: lookup) { return nil }
        if let value: Value? = try given(at: lookup, keyPath, isNested: keyPathIsNested) { return value }
        return try defaultValue()
    }

    /// The value at the first of the paths that has one of this type, or `defaultValue` if all are absent or null.
    @inlinable
    public func from<Value: Decodable>(
        anyOf first: String, _ others: String..., default defaultValue: @autoclosure () throws -> Value
    ) throws -> Value {
        if let value: Value = exact(at: find(anyOf: first, others)) { return value }
        return try firstGiven(of: first, others) ?? defaultValue()
    }

    /// The value at the first of the paths that has one of this type, nil for a null, or `defaultValue` if all are absent.
    @inlinable
    public func from<Value: Decodable>(
        anyOf first: String, _ others: String..., default defaultValue: @autoclosure () throws -> Value?
    ) throws -> Value? {
        if let value: Value = exact(at: find(anyOf: first, others)) { return value }
        if let value: Value? = try firstGiven(of: first, others) { return value }
        return try defaultValue()
    }

    /// Whether there is a value at a path, even a null. A malformed path fails the model.
    public func contains(_ keyPath: String, keyPathIsNested: Bool = true) -> Bool {
        do {
            // A model that is no object has no keys.
            return try node.session.quietly { try follow(keyPath, isNested: keyPathIsNested).value != nil } == true
        } catch {
            fail(with: error)
            return false
        }
    }

    /// Lets `try map.contains()` stand for `try map.from("contains")`, as any other name does.
    public var contains: Member { Member(map: self, key: "contains") }

    @usableFromInline
    func isNull(at lookup: Lookup) -> Bool {
        if case .found(let index) = lookup { node.at(index).kind == .null } else { false }
    }

    // Each of these returns nil where the caller's default is to be used.

    @usableFromInline
    func given<Value: Decodable>(at lookup: Lookup, _ keyPath: String, isNested: Bool) throws -> Value? {
        guard lookup != .absent else { return nil }
        guard case .found(let index) = lookup, node.context.modelState == nil, !isNull(at: lookup) else {
            return try given(keyPath, isNested: isNested, failure: nil)
        }
        do { return try node.at(index).removing(.isMapped).decode(Value.self) as Value } catch {
            return try given(keyPath, isNested: isNested, failure: error)
        }
    }

    @usableFromInline
    func firstGiven<Value: Decodable>(of first: String, _ others: [String]) throws -> Value? {
        try firstValue(
            of: first, others, read: { try $0.removing(.isMapped).decode(Value.self, as: .bare) as Value },
            otherwise: given)
    }

    @inline(never)
    private func given<Value: Decodable>(_ keyPath: String, isNested: Bool, failure: (any Error)?) throws -> Value? {
        try given(at: follow(keyPath, isNested: isNested), failure: failure)
    }

    private func given<Value: Decodable>(at end: PathEnd, failure: (any Error)?) throws -> Value? {
        let decoder = node.context.decoders.decoder(for: Value.self)
        var wanted = property(at: end, failure: failure)
        guard let value = wanted.value, value.kind != .null || decoder.holdsNil else { return nil }
        // Without this fact an optional that cannot be read is not nil.
        wanted.changeRules { $0.removing(.isMapped) }
        wanted.hasOwnDefault = true
        return try withDateStrategy { try decoder.resolve(wanted) }
    }
}
