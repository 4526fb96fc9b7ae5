// Writes a value that the quick way does not take: along a path, under key rules, or under a date strategy.
extension MapWriter {
    @inline(never)
    mutating func write(_ value: some Encodable, along key: Key) throws {
        guard !key.isNested || !key.text.isEmpty else { return try writeOwn(value) }
        let steps = try key.isNested ? steps(of: key.text) : [.key(key.text)]
        let (owner, last) = (try container(around: steps), steps[steps.count - 1])
        if state?.dateStrategy == nil, session.relay == nil {
            if let key = last.key, try session.beginMember(key, of: owner.serial) {
                return try session.write(value, asMember: key)
            }
            if last.key == nil, last == .index(owner.count) { return try owner.append(value) }
        }
        let child = try child(last, of: owner)
        if case .index(let index) = child.step, index < owner.count {
            throw owner.refusal("The model writes an index after a later one, or twice.", at: child)
        }
        guard session.relay != nil || state?.pathContainers.contains(where: child.hasPlace) != true else {
            let object = try owner.nest(child, as: .object)
            return try object.write { try withDateStrategy { try session.write(value) } }
        }
        try owner.write(child) {
            try withDateStrategy { try session.relay?.writeStandIn(for: value, to: session) ?? session.write(value) }
        }
    }

    @inline(never)
    func openIfRow(_ keyPath: String) throws {
        guard keyPath.utf8.first == UInt8(ascii: "["), case .index = try steps(of: keyPath).first else { return }
        try slot.open(.array)
    }

    /// Writes an optional at `""`, where it is read back as nil if none of its keys is there.
    public mutating func _write<Value: Encodable>(flattened value: Value?, hasDefault: Bool) throws {
        let encoder = TypeEncoders.reference(for: Value.self)
        guard let value else {
            if encoder.with(\.isNeverObject) { return try writeNull(to: "") }
            let sharesKey = session.trail.nearestType?.partsWithSharedKeys.contains { $0 == Value.self } == true
            guard hasDefault || sharesKey else { return }
            throw slot.refusal(
                "A flattened \(Value.self) that is nil has no keys, so it would be read back "
                    + (hasDefault ? "as its default." : "from one that it shares with another property."))
        }
        if encoder.with({ $0.keys(of: value) })?.isEmpty == true, session.trail.nearestType?.isGenerated == true {
            throw slot.refusal(
                "This flattened dictionary is empty, so it would be read back as nil. Make it no optional.")
        }
        try slot.endNestedContainers()
        let start = session.tokens.position
        try writeOwn(value)
        // A member takes five bytes at least, unless it has gone to a draft or to another encoder.
        guard session.tokens.position - start < 5, encoder.with({ $0.isModel && !$0.isNeverObject }),
            Value.self != JSONValue.self,
            (try? StreamEncoder().text(of: Optional(value)).elementsEqual("{}".utf8)) == true
        else { return }
        guard let path = _Outline(of: Value.self).paths.first else {
            throw slot.refusal("This flattened \(Value.self) has no keys, so it would be read back as nil.")
        }
        try writeNull(to: path)
    }

    private func writeOwn<Value: Encodable>(_ value: Value) throws {
        // The steps of open containers would come before that of the date strategy.
        if state?.dateStrategy != nil { try slot.endNestedContainers() }
        try withDateStrategy {
            try TypeEncoders.with(for: value) { encoder in
                guard let relay = session.relay, !encoder.isReversible else {
                    return try encoder.write(value, into: slot)
                }
                if let keys = encoder.keys(of: value) { try slot.refuseTaken(among: keys) }
                relay.takeOwnValue(value, in: session)
            }
        }
    }

    func steps(of keyPath: String) throws -> [JSONPath.Component] {
        let path = session.paths.path(parsing: keyPath)
        try path.validateSingle(advice: "A MapWriter writes one value; write the array or object around them.")
        return path.components
    }

    /// The container in which a path takes its last step.
    mutating func container(around steps: [JSONPath.Component]) throws -> Slot {
        var owner = slot
        // With a nested container open the model is one too. If it is of the other kind, the first step fails.
        if !session.levels.top.isBranch { try owner.open(steps[0].container) }
        guard steps.count > 1 else { return owner }
        let state = madeState()
        if state.openPath.isEmpty {
            // Growing from one element would allocate three times.
            state.openPath.reserveCapacity(4)
            state.pathContainers.reserveCapacity(4)
        }
        session.noteOpeningPath()
        for (depth, step) in steps.dropLast().enumerated() {
            if depth >= state.openPath.count || state.openPath[depth].step != step {
                while state.openPath.count > depth { state.openPath.removeLast() }
                let child = try child(step, of: owner)
                state.openPath.append((step, try owner.nest(child, as: steps[depth + 1].container)))
                state.pathContainers.append(child)
            }
            owner = state.openPath[depth].slot
        }
        return owner
    }

    private func child(_ step: JSONPath.Component, of owner: Slot) throws -> Branch {
        if step.key != nil, session.keyMode.isDirect { return Branch(under: owner, step: step) }
        guard case .index(let index) = step else {
            return try owner.member(DynamicKey(step.key ?? ""), followsRules: true)
        }
        for _ in min(owner.count, index)..<index { try owner.append(Bool?.none) }
        return owner.element(at: index)
    }

    private func withDateStrategy(_ body: () throws -> Void) throws {
        guard let strategy = state?.dateStrategy else { return try body() }
        let trailCount = session.trail.count
        session.trail.append(strategy)
        defer { session.trail.cut(to: trailCount) }
        try body()
    }
}
