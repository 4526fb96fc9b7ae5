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

    /// The value at a path, nil if it is null, or `defaultValue` if it is absent. For a `String??` null is `.some(nil)`.
    ///
    /// A value that is there but cannot be read is an error, unless the decoder has ``Leniency/fillDefaults``.
    @inlinable @inline(always)
    public func from<Value: Decodable>(
        _ keyPath: String, default defaultValue: @autoclosure () throws -> Value?, keyPathIsNested: Bool = true
    ) throws -> Value? {
        let lookup = find(keyPath, isNested: keyPathIsNested)
        if let value: Value = exact(at: lookup) { return value }
        if isNull(at: lookup), !holdsNil(Value.self) { return nil }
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
            return try node.session.quietly { try follow(keyPath, isNested: keyPathIsNested) }?.foundValue() != nil
        } catch {
            fail(with: error)
            return false
        }
    }

    @usableFromInline
    func isNull(at lookup: Lookup) -> Bool {
        if case .found(let index) = lookup { node.at(index).kind == .null } else { false }
    }

    @usableFromInline
    func holdsNil(_ type: (some Decodable).Type) -> Bool { node.holdsNil(type) }

    // Each of these returns nil where the caller's default is to be used.

    @usableFromInline
    func given<Value: Decodable>(at lookup: Lookup, _ keyPath: String, isNested: Bool) throws -> Value? {
        guard lookup != .absent else { return nil }
        if isNested, keyPath.isEmpty, holdsNil(Value.self), try lacksKeys(of: Value.self) { return nil }
        return try unforgiving(
            at: lookup, keyPath, isNested: isNested, read: { try $0.decode(Value.self) as Value }, otherwise: given)
    }

    @usableFromInline
    func firstGiven<Value: Decodable>(of first: String, _ others: [String]) throws -> Value? {
        try firstValue(
            of: first, others, read: { try $0.removing(.isMapped).decode(Value.self, as: .bare) as Value },
            otherwise: given)
    }

    @inline(never)
    func given<Value: Decodable>(at end: PathEnd, failure: (any Error)?) throws -> Value? {
        let decoder = node.context.decoders.decoder(for: Value.self)
        var wanted = unforgiving(at: end, failure: failure)
        guard let value = wanted.value else { return nil }
        if value.kind == .null {
            if decoder.holdsNil { return try .some(decoder.read(null: value)) }
            // Null is a value of some types, such as `JSONValue`.
            return Value.self is any JSONScalar.Type ? nil : try node.session.trying { try decoder.read(value.strict) }
        }
        if value.context === node.context, value.index == node.index, try lacksKeys(of: Value.self) { return nil }
        wanted.hasOwnDefault = true
        return try withDateStrategy { try decoder.resolve(wanted) }
    }

    /// Reads a property that has no default. If its type is an optional, it is nil when it is absent or null.
    @inline(never)
    func requiredUnlessOptional<Value: Decodable>(at end: PathEnd, failure: (any Error)?) throws -> Value {
        let (decoder, wanted) = (node.context.decoders.decoder(for: Value.self), unforgiving(at: end, failure: failure))
        if decoder.holdsNil,
            let value: Value = try given(at: end, failure: failure) ?? decoder.makeDefault(.nil, for: wanted)
        {
            return value
        }
        return try withDateStrategy { try decoder.required(wanted) }
    }

    /// Reads a value that is there and needs no date strategy. All else, and what that throws, goes to `recover`.
    @inline(__always)
    func unforgiving<Value>(
        at lookup: Lookup, _ keyPath: String, isNested: Bool, read: (Node) throws -> Value,
        otherwise recover: (PathEnd, (any Error)?) throws -> Value
    ) throws -> Value {
        var (value, failure): (Node?, (any Error)?)
        if case .found(let index) = lookup { value = node.at(index) }
        if lookup == .undecided, isNested { value = plainValue(along: keyPath) }
        if let value, value.kind != .null, node.context.modelState == nil {
            do { return try read(value.removing(.isMapped)) } catch { failure = error }
        }
        return try recover(follow(keyPath, isNested: isNested), failure)
    }

    /// Without the fact that a mapper reads it, an optional that cannot be read is not nil.
    private func unforgiving(at end: PathEnd, failure: (any Error)?) -> WantedValue {
        var wanted = property(at: end, failure: failure)
        if wanted.value != nil { wanted.changeRules { $0.removing(.isMapped) } }
        return wanted
    }
}

extension Node {
    func holdsNil(_ type: (some Decodable).Type) -> Bool { context.decoders.with(type) { $0.holdsNil } }
}
