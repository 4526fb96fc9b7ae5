#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Gives the members of an object their names, by the key strategy and the key rules that hold there.
final class KeyNaming {
    private let strategy: JSONDecoder.KeyDecodingStrategy
    let rules: [KeyRule]
    /// How many of the rules, from the front, are those of models. They beat the decoder's.
    private let ownRuleCount: Int
    /// Whether a null gives way to any other value with the same name.
    let nullsLose: Bool
    private let ignoresCase: Bool

    init(strategy: JSONDecoder.KeyDecodingStrategy, ownRules: [KeyRule] = [], rules: [KeyRule]) {
        self.strategy = strategy
        self.rules = ownRules + rules
        self.ownRuleCount = ownRules.count
        self.nullsLose = !self.rules.isEmpty
        self.ignoresCase = self.rules.contains(.ignoreCase)
    }

    /// Whether a key's name depends on its place, so that it cannot be cached.
    var isCustom: Bool { if case .custom = strategy { true } else { false } }

    /// Whether every key is its own name.
    var keepsKeys: Bool { if case .useDefaultKeys = strategy { rules.isEmpty } else { false } }

    /// For all but the few keys that are renamed.
    var namesPerKey: Int { ignoresCase ? 2 : 1 }

    /// The names of the member written as `key`: those it is listed under, then perhaps a folded one.
    func names(for key: String, codingPath: @autoclosure () -> [any CodingKey]) -> [KeyName] {
        if let renamed = rename(key, by: rules[..<ownRuleCount]) ?? rename(key, by: rules[ownRuleCount...]) {
            return renamed
        }
        var name = key
        switch strategy {
        case .convertFromSnakeCase: name = KeyRule.convertFromSnakeCase(key)
        case .custom(let convert): name = convert(codingPath() + [DynamicKey(key)]).stringValue
        default: break
        }
        // Without rules the first of two keys wins whatever its spelling, as in Foundation.
        var rank: UInt16 = rules.isEmpty || name == key ? 0 : 1
        if let index = rules.firstIndex(of: .dropLeadingDigits), name.utf8.first?.isDigit == true,
            let start = name.utf8.firstIndex(where: { !$0.isDigit })
        {
            (name, rank) = (String(name[start...]), Self.rank(ofRuleAt: index))
        }
        let listed = KeyName(text: name, rank: rank)
        guard let index = rules.firstIndex(of: .ignoreCase) else { return [listed] }
        return [listed, KeyName(text: name.lowercased(), isFolded: true, rank: max(rank, Self.rank(ofRuleAt: index)))]
    }

    /// The first of those names, or nil if only the custom strategy knows it.
    func listedName(of key: String) -> String? {
        isCustom ? nil : names(for: key, codingPath: [])[0].text
    }

    /// The names under which to look for a model's key. A `Mapper` may spell it as the file does, and so get `user_id`
    /// although the strategy has made `userId` of that.
    func names(forWanted key: String) -> [KeyName] {
        var names = [KeyName(text: key)]
        if case .convertFromSnakeCase = strategy, key.utf8.contains(UInt8(ascii: "_")) {
            names.append(KeyName(text: KeyRule.convertFromSnakeCase(key), isForMapper: true))
        }
        guard ignoresCase else { return names }
        return names + names.map { KeyName(text: $0.text.lowercased(), isFolded: true, isForMapper: $0.isForMapper) }
    }

    private func rename(_ key: String, by rules: ArraySlice<KeyRule>) -> [KeyName]? {
        rename(key, by: rules, scoped: true) ?? rename(key, by: rules, scoped: false)
    }

    /// Rules that do not beat one another all apply, so one key can fill several properties.
    private func rename(_ key: String, by rules: ArraySlice<KeyRule>, scoped: Bool) -> [KeyName]? {
        var names: [KeyName] = []
        for (index, rule) in zip(rules.indices, rules) {
            if case .rename(key, let name, let path) = rule.action, (path != nil) == scoped {
                names.append(KeyName(text: name, rank: Self.rank(ofRuleAt: index)))
            }
        }
        return names.isEmpty ? nil : names
    }

    private static func rank(ofRuleAt index: Int) -> UInt16 { UInt16(clamping: index + 2) }
}

/// A name that a member answers to, after the key strategy and the key rules.
struct KeyName {
    let text: String
    /// Whether it is the lowercased form, which only `.ignoreCase` looks for.
    var isFolded: Bool = false
    /// Whether only a `Mapper` looks for it.
    var isForMapper: Bool = false
    /// Where several members have the name, the lowest wins.
    var rank: UInt16 = 0
}
