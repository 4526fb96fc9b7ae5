// Reads the property that a search has found, or makes up for it.
extension Members {
    /// The scalar that was found, if it is of exactly this type.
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

    @inline(__always)
    func required<Value: Decodable>(at lookup: Lookup, key: @autoclosure () -> some CodingKey) throws -> Value {
        if case .found(let index) = lookup {
            do { return try object.at(index).decode(Value.self) } catch {
                return try recover(object.at(index), key: key(), from: error)
            }
        }
        guard lookup == .undecided, let value = try value(for: key()) else { return try recoverAbsent(key: key()) }
        do { return try value.decode(Value.self) } catch { return try recover(value, key: key(), from: error) }
    }

    @inline(__always)
    func optional<Value: Decodable>(at lookup: Lookup, key: @autoclosure () -> some CodingKey) throws -> Value? {
        if isNil(at: lookup) { return nil }
        if case .found(let index) = lookup {
            return try object.at(index).decodeOptional { try recoverOptional(object.at(index), key: key(), from: $0) }
        }
        guard lookup == .undecided, let value = try value(for: key()) else {
            return try recoverAbsentOptional(key: key())
        }
        guard value.kind != .null else { return nil }
        return try value.decodeOptional { try recoverOptional(value, key: key(), from: $0) }
    }

    /// Whether an optional is nil under any rules.
    @inline(__always)
    func isNil(at lookup: Lookup) -> Bool {
        guard case .found(let index) = lookup else { return lookup == .absent && !ModelDefaults.exist(for: object) }
        return object.context.events[index].kind == .null
    }

    // The same for a scalar that is not exact. Where no rule could make up for it, its error is all that is made,
    // since a model that probes with `try?` comes here for most values.

    private var hasNoRecovery: Bool { !object.leniency.repairsProperties && !object.facts.contains(.isInspected) }

    private func inexact<Value: Decodable>(at lookup: Lookup, key: some CodingKey) throws -> Value {
        guard case .found(let index) = lookup, hasNoRecovery else {
            return try required(at: lookup, key: key)
        }
        return try object.at(index).decode(Value.self)
    }

    private func inexactOptional<Value: Decodable>(at lookup: Lookup, key: some CodingKey) throws -> Value? {
        guard case .found(let index) = lookup, hasNoRecovery else {
            return try optional(at: lookup, key: key)
        }
        return try object.at(index).decode(Value.self) as Value
    }

    @inline(never)
    private func value(for key: some CodingKey) throws -> Node? {
        try value(for: key.stringValue)
    }

    // For an absent key a declared default comes before all else, so one that is known from earlier records is used at once.

    private func recoverAbsent<Value: Decodable, Key: CodingKey>(key: Key) throws -> Value {
        let question = DefaultsMemo.Question(keyType: Key.self, valueType: Value.self, isOptional: false)
        guard !object.session.hasListener, object.context.optionalObject.index != object.index,
            case .declared(let box) = knownDefault(question, for: key.stringValue)
        else { return try recover(nil, key: key, from: nil) }
        return box.value(as: Value.self)
    }

    private func recoverAbsentOptional<Value: Decodable, Key: CodingKey>(key: Key) throws -> Value? {
        let question = DefaultsMemo.Question(keyType: Key.self, valueType: Value.self, isOptional: true)
        switch knownDefault(question, for: key.stringValue) {
        case .declared(let box): return box.value(as: Value.self)
        case .undeclared, .declaredNil: return nil
        case nil: return try recoverOptional(nil, key: key, from: nil)
        }
    }

    private func knownDefault(_ question: DefaultsMemo.Question, for key: String) -> DefaultsMemo.Answer? {
        ModelDefaults(object)?.knownAnswer(to: question, about: key)
    }

    private func recover<Value: Decodable>(_ value: Node?, key: some CodingKey, from failure: (any Error)?) throws
        -> Value
    {
        try object.context.decoders.decoder(for: Value.self)
            .required(WantedValue(role: .property, owner: object, key: key, value: value, failure: failure))
    }

    private func recoverOptional<Value: Decodable>(_ value: Node?, key: some CodingKey, from failure: (any Error)?)
        throws -> Value?
    {
        try object.context.decoders.decoder(for: Value.self).resolve(
            WantedValue(role: .property, owner: object, key: key, value: value, failure: failure, isOptional: true))
    }
}
