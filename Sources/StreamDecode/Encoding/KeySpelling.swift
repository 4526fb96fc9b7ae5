#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// How a model's keys are written: by the key strategy, and by its own key rules in reverse.
struct KeySpelling {
    private struct Known {
        let rules: OwnRules?
        let isSnakeCase: Bool
        let spelling: String?
    }

    /// Each key is worked out once for each list of rules.
    private var known: [String: [Known]] = [:]

    /// The first key that a rule leads to `key`, or else what the strategy makes of it. Nil if a rule would lead that to
    /// another property.
    mutating func spell(
        _ key: String, own: OwnRules?, scoped: [KeyRule], snakeCase: Bool
    ) -> String? {
        func spell() -> String? {
            Self.spell(key, as: snakeCase ? key.snakeCased : key, by: scoped + (own?.keyRules ?? []))
        }
        // Two keys that are not ASCII may be equal and yet be spelled differently.
        guard scoped.isEmpty, key.withBytes({ SearchKey($0).isASCII }) else { return spell() }
        if let found = known[key]?.first(where: { $0.rules === own && $0.isSnakeCase == snakeCase }) {
            return found.spelling
        }
        // Keys may be data.
        if known.count == 1024 { known = [:] }
        let spelling = spell()
        known[key, default: []].append(Known(rules: own, isSnakeCase: snakeCase, spelling: spelling))
        return spelling
    }

    /// - Parameter converted: What the strategy makes of the key.
    static func spell(_ key: String, as converted: String, by rules: [KeyRule]) -> String? {
        guard !rules.isEmpty else { return converted }
        let naming = KeyNaming(strategy: .useDefaultKeys, rules: rules)
        for case .rename(let written, key, _) in rules.map(\.action) where naming.listedName(of: written) == key {
            return written
        }
        return naming.listedName(of: converted) == converted ? converted : nil
    }
}

/// What applies to the keys of the model that is being written.
struct KeyMode: BitwiseCopyable {
    /// Whether they are written as the model gives them, and so can take the quick way.
    var isDirect: Bool
    /// Whether the model, or one around it, has key rules with a path.
    var hasScopedRules: Bool = false
}

extension EncodingSession {
    /// Changes the mode for a model of this type.
    @inline(__always)
    func applyKeyRules(of type: TypeCache.Reference<AnyTypeEncoder>) {
        if !keyMode.isDirect || type.with(\.hasKeyRules) { changeKeyMode(for: type.object) }
    }

    @inline(never)
    private func changeKeyMode(for type: AnyTypeEncoder) {
        if type.ownRules?.scopedKeyRules.isEmpty == false { keyMode.hasScopedRules = true }
        keyMode.isDirect = !type.hasKeyRules && !keyMode.hasScopedRules && rules.hasDirectKeys && relay == nil
    }
}
