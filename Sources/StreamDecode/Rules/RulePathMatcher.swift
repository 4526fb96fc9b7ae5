/// How far a path has come through the paths of the key rules that have one. It goes on a step at a time, so that a
/// deep object costs no more than a shallow one.
struct RulePathMatcher {
    /// The rules that can still be reached, by their index, with the steps that are left.
    private var pending: [(rule: Int, rest: ArraySlice<JSONPath.Component>)]

    /// At the root.
    init(rules: [KeyRule]) {
        self.pending = rules.enumerated().compactMap { index, rule in rule.path.map { (index, $0.components[...]) } }
    }

    /// The indices of the rules that hold here.
    var reachedRules: [Int] { pending.filter(\.rest.isEmpty).map(\.rule) }

    /// Whether no rule can be reached any more.
    var isOver: Bool { pending.isEmpty }

    /// The step is not evaluated once no rule can be reached. Arrays on the way need not be spelled.
    mutating func advance(by step: @autoclosure () -> JSONPath.Component?) {
        guard !isOver, let step = step() else { return }
        pending = pending.compactMap { rule, rest in
            switch (rest.first, step) {
            case (let component?, _) where component.matches(step): (rule, rest.dropFirst())
            case (.index, _): nil
            case (_, .index): (rule, rest)
            default: nil
            }
        }
    }
}
