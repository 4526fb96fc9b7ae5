extension TypeDecoder {
    /// The whole order of recovery. Each step is taken only if the lenient rules at the value and its role allow it.
    ///
    /// Callers try `read` themselves and come here with its error, so clean data pays for none of this.
    ///
    /// - Returns: Nil for an optional that has no value, for the caller's own default, and for an element or entry that
    ///   is to be dropped.
    final func resolve(_ asked: WantedValue) throws -> Value? {
        var wanted = asked
        if wanted.isOptional, wanted.value?.kind == .null { return nil }

        // 1. Read it exactly, or convert a scalar: "18" to 18, or a string to the JSON in it.
        if wanted.failure == nil, let value = wanted.value {
            do { return try read(value) } catch { wanted.failure = error }
        }
        if let failure = wanted.failure, !wanted.owner.session.isRepairable(failure) { throw failure }
        if wanted.owner.facts.contains(.isUnfinished), let live = wanted.owner.context.decoders.live {
            return try live.resolve(wanted, by: self)
        }
        if wanted.role == .property { applyOwnRules(to: &wanted) }
        let (role, rules) = (wanted.role, wanted.owner.leniency)

        // 2. Convert its shape: {"$oid": "5f"} to "5f", {"0": "a"} to ["a"], or "a" to ["a"].
        if role != .key, rules.contains(.converts), let value = wanted.value, let made = try reshape(value, as: role) {
            return made
        }

        // 3. Use a default.
        let fills = rules.fills(missing: wanted.isMissing)
        if wanted.hasOwnDefault {
            if fills { return try use(ownDefaultFor: wanted) }
        } else if role == .property {
            // In a strict `Decodable` model an optional type is not enough: it takes `decodeIfPresent`.
            if holdsNil, rules.contains(.fillsMissing) || wanted.owner.facts.contains(.isMapped) {
                wanted.isOptional = true
            }
            if wanted.value == nil, !wanted.isOptional { try OptionalObject.refuseIfForeign(lacking: wanted) }
            if fills, let declared = try use(.declared, for: wanted) { return declared }
            if wanted.isOptional, fills || wanted.value == nil || wanted.isForgiven {
                wanted.reportDefault(expected: propertyName, action: Default.nil.action)
                return try makeDefault(.nil, for: wanted)
            }
        }
        if role == .property || role == .element, fills || rules.contains(.usesDefaultCases) && wanted.isUnknownScalar,
            let made = try use(.defaultCase, for: wanted)
        {
            return made
        }
        if fills, role == .property, let empty = try use(.empty, for: wanted) { return empty }

        // 4. Drop it from its collection. An optional stays there, as nil.
        let staysAsNil = role == .element && holdsNil
        if role == .element || role == .key,
            rules.contains(.skipsElements) || staysAsNil && wanted.isForgiven
        {
            wanted.owner.report(
                .skipped, expected: name, action: staysAsNil ? "used nil" : "dropped", after: wanted.failure)
            if !staysAsNil { wanted.owner.keyTrace?.dropped.insert(KeyTrace.Place(wanted.owner)) }
            return staysAsNil ? try makeDefault(.nil, for: wanted) : nil
        }

        // 5. Give up, unless the model is run only to find its other problems.
        if wanted.owner.session.problemSearch?.hasStandIn(for: wanted, of: self) == true {
            if wanted.isOptional && !holdsNil || wanted.hasOwnDefault || role == .element || role == .key { return nil }
            if let made = try standIn(for: wanted) { return made }
        }
        throw FailureSite.noting(wanted, by: self)
    }

    @inline(never)
    private func standIn(for asked: WantedValue) throws -> Value? {
        var wanted = asked
        wanted.changeRules { $0.removing([.isSealed, .isInspected]).allowing(.defaults, furtherIn: true) }
        let session = wanted.owner.session
        let wasProvisional = session.isProvisional
        session.isProvisional = true
        defer { session.isProvisional = wasProvisional }
        return try makeDefault(.nil, for: wanted) ?? makeDefault(.defaultCase, for: wanted)
            ?? makeDefault(.empty, for: wanted)
    }

    private func use(ownDefaultFor wanted: WantedValue) throws -> Value? {
        wanted.reportDefault(expected: propertyName, action: Default.declared.action)
        return nil
    }

    private func use(_ kind: Default, for wanted: WantedValue) throws -> Value? {
        guard let value = try makeDefault(kind, for: wanted) else { return nil }
        let action = kind == .defaultCase && holdsNil && wanted.prefersNil ? Default.nil.action : kind.action
        wanted.reportDefault(expected: wanted.role == .property ? propertyName : name, action: action)
        return value
    }
}

// The ways in. Those that are not inlined keep a `WantedValue`, which is large, off the stack of a recursive model.
extension TypeDecoder {
    /// For a value that can be neither nil nor dropped.
    @inline(never)
    final func required(_ wanted: WantedValue) throws -> Value {
        guard let value = try resolve(wanted) else { throw wanted.error }
        return value
    }

    final func read(_ node: Node, as role: WantedValue.Role) throws -> Value {
        do { return try read(node) } catch { return try required(node, as: role, after: error) }
    }

    /// Reads an element or a dictionary's value and passes it on, unless it is dropped.
    @inline(__always)
    final func read(element node: Node, then add: (consuming Value) -> Void) throws {
        do { add(try read(node)) } catch { try recover(node, as: .element, from: error, then: add) }
    }

    @inline(never)
    final func recover(
        _ node: Node, as role: WantedValue.Role, from error: any Error, then add: (consuming Value) -> Void
    ) throws {
        if let value = try resolve(WantedValue(node, as: role, failure: error)) { add(value) }
    }

    /// The key of a member whose value this is to read. Nil if a model has taken the member, or its key is bad and it is
    /// dropped.
    final func key<Key>(of member: Node, in object: Node?, _ makeKey: (String, Node) throws -> Key) throws -> Key? {
        do {
            var key = try member.writtenKey()
            if let taken = object?.takenKeys {
                guard let rest = taken.restKey(key) else { return nil }
                key = rest
            }
            return try makeKey(key, member)
        } catch {
            try recover(member, as: .key, from: error) { _ in }
            return nil
        }
    }

    @inline(never)
    private func required(_ node: Node, as role: WantedValue.Role, after error: any Error) throws -> Value {
        try required(WantedValue(node, as: role, failure: error))
    }
}

/// What can stand in for a value that is absent or cannot be read, from the first choice to the last.
enum Default {
    /// The default of a `DeclaresDefaults` model, such as `var size = Size.medium`.
    case declared
    case `nil`
    /// The default case of a `CaseDefaultable` enum.
    case defaultCase
    /// `0`, `""` or `[]`, or a model made of defaults.
    case empty

    /// As a repair puts it.
    var action: String {
        switch self {
        case .declared: "used the declared default"
        case .nil: "used nil"
        case .defaultCase: "used the default case"
        case .empty: "used the empty value"
        }
    }
}
