// What the models on the way say about reading, so that what is written reads back.
extension Trail {
    /// As in `PlaceFacts`.
    var isInOwnModel: Bool {
        steps.elements.reversed().contains { step in
            if case .type(let type) = step {
                type.with(\.isOwnModel)
            } else if case .mapWriter = step {
                true
            } else {
                false
            }
        }
    }

    /// The kind of container that a step goes into, if any.
    func container(of step: Step) -> Event.Kind? {
        switch step {
        case .key, .literal, .entry: .object
        case .index: .array
        case .branch(let index): branches[index].step.container
        case .type, .mapWriter, .closure, .dates: nil
        }
    }

    /// The type whose keys are being written.
    var nearestType: AnyTypeEncoder? {
        for case .type(let type) in steps.elements.reversed() { return type.object }
        return nil
    }

    /// The types that share the value which is being written, the innermost first.
    var typesOfValue: [AnyTypeEncoder] {
        steps.elements.reversed().prefix { container(of: $0) == nil }.compactMap {
            if case .type(let type) = $0 { type.object } else { nil }
        }
    }

    /// The rules with a path that lead here, or to the end of `branch`, those of the nearest model first.
    func scopedKeyRules(through branch: Branch?) -> [KeyRule] {
        var rules: [KeyRule] = []
        for index in (0..<count).reversed() {
            guard case .type(let type) = steps[index], let own = type.object.ownRules, !own.scopedKeyRules.isEmpty
            else { continue }
            rules += own.rules(reachedBy: writtenPath(from: index) + (branch?.chain.map(\.step) ?? []))
        }
        return rules
    }
}
