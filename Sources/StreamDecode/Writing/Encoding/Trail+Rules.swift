// What the models on the way say about reading, so that what is written reads back.
extension Trail {
    /// The form that a decoder will expect of a date that is written here.
    func dateForm(coderNamesOne: Bool) -> DateForm {
        DateForm(
            ofMap: dateStrategyOfMap, ofModel: dateStrategyOfModel, coderNamesOne: coderNamesOne,
            isInOwnModel: isInOwnModel)
    }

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

    /// That of a `MapWriter` reaches neither the properties of a model inside it, nor a model with rules of its own.
    private var dateStrategyOfMap: DateStrategy? {
        guard !dateStrategies.isEmpty else { return nil }
        var isUnderKey = false
        for step in steps.elements.reversed() {
            switch step {
            case .dates(let index): return dateStrategies[index]
            case .mapWriter: return nil
            case .type(let type):
                if type.with({ $0.isMapped || $0.ownRules != nil || $0.isModel && isUnderKey }) { return nil }
                isUnderKey = false
            case .key, .literal, .branch: isUnderKey = isUnderKey || container(of: step) == .object
            case .index, .entry, .closure: break
            }
        }
        return nil
    }

    /// A model that is one scalar or an array, and has no rules, leaves its dates to the model around it.
    private var dateStrategyOfModel: DateStrategy? {
        var value: Event.Kind?
        for step in steps.elements.reversed() {
            value = container(of: step) ?? value
            if case .type(let type) = step, type.with({ $0.isModel && (value == .object || $0.ownRules != nil) }) {
                return type.with { $0.ownRules?.dateStrategy }
            }
        }
        return nil
    }

    /// Nil for a step that does not go into one.
    private func container(of step: Step) -> Event.Kind? {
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
