// What the models on the way say about reading, so that what is written reads back.
extension Trail {
    /// What a decoder will know about a date that is written here.
    struct DateRules {
        /// That of a `MapWriter`, which beats all others.
        var mapped: DateStrategy?
        /// That of the nearest model, which beats the encoder's.
        var own: DateStrategy?
        /// Whether a `Mapper` or `@Lenient` reads it, which takes a number for Unix time unless a strategy is named.
        var isGuessed: Bool = false
    }

    var dateRules: DateRules {
        var rules = DateRules()
        // A model that is one scalar or an array leaves its dates to the model around it.
        var (isUnderKey, isInObject, hasModel) = (false, false, false)
        // A mapper's rules do not reach the properties of the models inside it.
        var (isProperty, hasOwnRules) = (false, false)
        for step in steps.elements.reversed() {
            switch step {
            case .closure: break
            case .index: isInObject = false
            case .key, .literal: (isUnderKey, isInObject) = (true, true)
            case .entry: isInObject = true
            case .branch(let index):
                isInObject = branches[index].step.key != nil
                isUnderKey = isUnderKey || isInObject
            case .dates(let index): if !isProperty, !hasOwnRules { rules.mapped = dateStrategies[index] }
            case .mapWriter: (rules.isGuessed, isProperty) = (rules.isGuessed || !isProperty, true)
            case .type(let reference):
                reference.with { type in
                    let guesses = type.isLenient || type.isMapped && !isProperty
                    if guesses { rules.isGuessed = true }
                    if type.isModel, !hasModel, isInObject || type.ownRules != nil {
                        (rules.own, hasModel) = (type.ownRules?.dateStrategy, true)
                    }
                    isProperty = isProperty || type.isMapped || type.isModel && isUnderKey
                    (hasOwnRules, isUnderKey) = (hasOwnRules || type.ownRules != nil, false)
                }
            }
        }
        return rules
    }

    /// The type whose keys are being written.
    var nearestType: AnyTypeEncoder? {
        for case .type(let type) in steps.elements.reversed() { return type.object }
        return nil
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
