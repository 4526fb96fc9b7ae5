#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A rule that leads a key in the file to a property with another name.
///
/// When several keys lead to one property, a value beats a null, then the key that already has the name wins, then
/// the rules in their order. Rules never touch the keys of a dictionary, ``JSONValue``, ``OrderedEntries`` or
/// `entries`, or a container keyed by ``DynamicKey``.
public struct KeyRule: Hashable, Sendable {
    enum Action: Hashable {
        case rename(String, to: String, at: JSONPath?)
        case dropLeadingDigits, ignoreCase
    }

    let action: Action

    /// Renames a key at every depth. It sees the key as written, and no other rule changes the result.
    public static func rename(_ key: String, to name: String) -> KeyRule {
        KeyRule(action: .rename(key, to: name, at: nil))
    }

    /// Renames a key only in the object at `path`, which beats a rename at every depth. Arrays on the way need not
    /// be spelled: `"two.three"` reaches each element of `three`.
    public static func rename(_ key: String, to name: String, at path: JSONPath) -> KeyRule {
        KeyRule(action: .rename(key, to: name, at: path))
    }

    /// Drops the digits that a key starts with, after the key strategy: `12AB_CD` becomes `abCd`.
    public static var dropLeadingDigits: KeyRule { KeyRule(action: .dropLeadingDigits) }

    /// Lets `IATA` fill `iata`.
    public static var ignoreCase: KeyRule { KeyRule(action: .ignoreCase) }

    /// What `.convertFromSnakeCase` makes of `key`, for use inside a `.custom` key strategy.
    public static func convertFromSnakeCase(_ key: String) -> String {
        let words = key.split(separator: "_")
        guard words.count > 1, let first = words.first, let last = words.last else { return key }
        let joined = words.dropFirst().reduce(into: first.lowercased()) { $0 += $1.capitalized }
        return key[..<first.startIndex] + joined + key[last.endIndex...]
    }

    var path: JSONPath? { if case .rename(_, _, let path) = action { path } else { nil } }
}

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
