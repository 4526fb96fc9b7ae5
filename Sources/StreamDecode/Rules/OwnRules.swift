/// What a `CustomizesDecoding` model has said.
final class OwnRules: Sendable {
    /// The key rules without a path.
    let keyRules: [KeyRule]
    /// Those with one.
    let scopedKeyRules: [KeyRule]
    let dateStrategy: DateStrategy?

    init?(of type: Any.Type) {
        guard let model = type as? any CustomizesDecoding.Type else { return nil }
        let rules = model.keyRules
        self.keyRules = rules.filter { $0.path == nil }
        self.scopedKeyRules = rules.filter { $0.path != nil }
        self.dateStrategy = model.dateStrategy
    }

    var hasKeyRules: Bool { !keyRules.isEmpty || !scopedKeyRules.isEmpty }

    /// The scoped rules that hold at the end of a path from the model.
    func rules(reachedBy steps: some Sequence<JSONPath.Component>) -> [KeyRule] {
        var progress = RulePathMatcher(rules: scopedKeyRules)
        for step in steps {
            progress.advance(by: step)
            if progress.isOver { break }
        }
        return progress.reachedRules.map { scopedKeyRules[$0] }
    }
}
