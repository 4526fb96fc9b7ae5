#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The rules of `CustomizesDecoding` models at one value that is being written, as they will hold when it is read.
struct WritingRules {
    /// For the value, if it is a date. A model that is one scalar or an array leaves it to the model around it.
    private(set) var dateStrategy: DateStrategy?
    /// For the dates under the keys of the value.
    private var memberDateStrategy: DateStrategy?
    /// Those of the nearest model.
    private var model: OwnRules?
    /// Whether the value is a dictionary, or anything else whose keys are no model's.
    private var keysAreData: Bool = false
    /// The models around the value that have rules with a path, each with the way from it, the nearest first.
    private var scoping: [(rules: OwnRules, path: [JSONPath.Component])] = []

    /// The rules for a value of this type.
    func entering(_ type: Any.Type) -> WritingRules {
        var rules = self
        rules.keysAreData = type is any HasTypeDecoder.Type || type == JSONValue.self
        guard !rules.keysAreData else { return rules }
        rules.model = (type as? any Decodable.Type).flatMap { Self.ownRules(of: $0) }
        rules.memberDateStrategy = rules.model?.dateStrategy
        guard let own = rules.model else { return rules }
        rules.dateStrategy = own.dateStrategy
        if !own.scopedKeyRules.isEmpty { rules.scoping.insert((own, []), at: 0) }
        return rules
    }

    /// The rules for a child of the value.
    func inside(_ step: JSONPath.Component) -> WritingRules {
        var rules = self
        if case .key = step { rules.dateStrategy = memberDateStrategy } else { rules.memberDateStrategy = dateStrategy }
        rules.scoping = scoping.map { ($0.rules, $0.path + [step]) }
        return rules
    }

    /// The first key that a rule leads to `name`, or else `name`. Nil if a rule leads that to another property.
    func writtenKey(for name: String) -> String? {
        guard !keysAreData, model != nil || !scoping.isEmpty else { return name }
        let rules = scoping.flatMap { $0.rules.rules(reachedBy: $0.path) } + (model?.keyRules ?? [])
        let naming = KeyNaming(strategy: .useDefaultKeys, rules: rules)
        var keys: [String] = []
        for case .rename(let key, name, _) in rules.map(\.action) { keys.append(key) }
        return (keys + [name]).first { naming.listedName(of: $0) == name }
    }

    private static func ownRules(of type: (some Decodable).Type) -> OwnRules? {
        TypeDecoders.shared.decoder(for: type).ownRules
    }
}
