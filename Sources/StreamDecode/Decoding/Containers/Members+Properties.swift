// Reads the property at a position that a search has returned.
extension Members {
    /// The scalar at `position`, if that is a value of exactly this type.
    @inline(__always)
    func exact<Scalar: JSONScalar>(at lookup: Lookup) -> Scalar? {
        guard case .found(let index) = lookup else { return nil }
        return Scalar.exact(object.context.events.token(at: index))
    }

    @inline(__always)
    func scalar<Scalar: JSONScalar>(at lookup: Lookup, key: some CodingKey) throws -> Scalar {
        guard lookup != .absent else { return try recoverAbsent(key: key) }
        return try exact(at: lookup) ?? inexact(at: lookup, key: key)
    }

    @inline(__always)
    func optionalScalar<Scalar: JSONScalar>(at lookup: Lookup, key: some CodingKey) throws -> Scalar? {
        if isNil(at: lookup) { return nil }
        if let value: Scalar = exact(at: lookup) { return value }
        return try inexactOptional(at: lookup, key: key)
    }

    // These two are on the stack for each level of a recursive model, so all that is unusual is in calls of its own.

    /// Reads a property that must have a value.
    @inline(__always)
    func required<Value: Decodable>(at lookup: Lookup, key: @autoclosure () -> some CodingKey)
        throws -> Value
    {
        if case .found(let index) = lookup {
            do { return try object.at(index).decode(Value.self) } catch {
                return try recoverRequired(object.at(index), key: key(), error)
            }
        }
        guard lookup != .absent, let value = try value(for: key()) else {
            return try recoverAbsent(key: key())
        }
        do { return try value.decode(Value.self) } catch {
            return try recoverRequired(value, key: key(), error)
        }
    }

    /// Reads an optional property.
    @inline(__always)
    func optional<Value: Decodable>(at lookup: Lookup, key: @autoclosure () -> some CodingKey)
        throws -> Value?
    {
        if isNil(at: lookup) { return nil }
        if case .found(let index) = lookup {
            do { return try object.at(index).decode(Value.self) as Value } catch {
                return try recoverOptional(object.at(index), key: key(), error)
            }
        }
        guard lookup != .absent, let value = try value(for: key()) else {
            return try recoverAbsentOptional(key: key())
        }
        guard value.kind != .null else { return try recoverOptional(value, key: key(), nil) }
        do { return try value.decode(Value.self) as Value } catch {
            return try recoverOptional(value, key: key(), error)
        }
    }

    // The same for a scalar that is not exact. A model that probes with `try?` gets its error without a `Property`.

    @inline(never)
    private func inexact<Value: Decodable>(at lookup: Lookup, key: some CodingKey) throws -> Value {
        guard case .found(let index) = lookup, !object.leniency.repairsProperties else {
            return try required(at: lookup, key: key)
        }
        return try object.at(index).decode(Value.self)
    }

    @inline(never)
    private func inexactOptional<Value: Decodable>(at lookup: Lookup, key: some CodingKey) throws -> Value? {
        guard case .found(let index) = lookup, !object.leniency.repairsProperties else {
            return try optional(at: lookup, key: key)
        }
        return try object.at(index).decode(Value.self) as Value
    }

    @inline(never)
    private func value(for key: some CodingKey) throws -> Node? {
        try value(for: key.stringValue)
    }

    // For an absent key a declared default comes before all else, so one that is known needs no `Property`.

    @inline(never)
    private func recoverAbsent<Value: Decodable, Key: CodingKey>(key: Key) throws -> Value {
        guard !object.session.hasListener,
            case .declared(let box) = object.knownDefault(
                for: key.stringValue, of: Key.self, valueType: Value.self, isOptional: false)
        else { return try recoverRequired(nil, key: key, nil) }
        return box.value(as: Value.self)
    }

    @inline(never)
    private func recoverAbsentOptional<Value: Decodable, Key: CodingKey>(key: Key) throws -> Value? {
        switch object.knownDefault(for: key.stringValue, of: Key.self, valueType: Value.self, isOptional: true) {
        case .declared(let box): box.value(as: Value.self)
        case .undeclared: nil
        case nil: try recoverOptional(nil, key: key, nil)
        }
    }

    @inline(never)
    private func recoverRequired<Value: Decodable>(
        _ value: Node?, key: some CodingKey, _ failure: (any Error)?
    ) throws -> Value {
        try object.context.decoders.decoder(for: Value.self)
            .required(Property(owner: object, key: key, value: value, failure: failure))
    }

    @inline(never)
    private func recoverOptional<Value: Decodable>(
        _ value: Node?, key: some CodingKey, _ failure: (any Error)?
    ) throws -> Value? {
        try object.context.decoders.decoder(for: Value.self).resolve(
            Property(
                owner: object, key: key, value: value, failure: failure, isOptional: true))
    }

    /// Whether an optional at `position` is nil under any rules.
    @inline(__always)
    func isNil(at lookup: Lookup) -> Bool {
        guard case .found(let index) = lookup else { return lookup == .absent && !object.mayDeclareDefaults }
        return object.context.events[index].kind == .null
    }
}
