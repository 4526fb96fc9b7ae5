import Foundation

/// A name that a member answers to.
struct KeyName: Hashable {
    let text: String
    /// The lowercased form, under `.ignoreCase`.
    var isFolded: Bool = false
}

/// How strongly a member claims a name. The least claim wins.
struct Claim: Comparable {
    static var bitWidth: Int { 48 }

    /// From the top down: lost as a null, rank, position.
    let bits: UInt64

    var position: Int { Int(UInt32(truncatingIfNeeded: bits)) }

    /// Whether no later member could beat it.
    var isUnbeatable: Bool { bits >> 32 == 0 }

    static func < (left: Claim, right: Claim) -> Bool { left.bits < right.bits }
}

extension Claim {
    @inline(__always)
    init(rank: Int, isLosingNull: Bool, position: Int) {
        let strength = UInt64(truncatingIfNeeded: rank) | (isLosingNull ? 1 << 15 : 0)
        self.init(bits: strength << 32 | UInt64(UInt32(truncatingIfNeeded: position)))
    }
}

/// Gives the members of an object their names, by the key strategy and the key rules that hold there.
struct KeyNaming {
    struct Ranked {
        let name: KeyName
        let rank: Int
    }

    let strategy: JSONDecoder.KeyDecodingStrategy
    let rules: [KeyRule]
    private let ignoresCase: Bool

    init(strategy: JSONDecoder.KeyDecodingStrategy, rules: [KeyRule]) {
        self.strategy = strategy
        self.rules = rules
        self.ignoresCase = rules.contains(.ignoreCase)
    }

    /// Whether a key's name depends on its place, so that it cannot be cached.
    var isCustom: Bool { if case .custom = strategy { true } else { false } }

    var nullsLose: Bool { !rules.isEmpty }
    var namesPerKey: Int { ignoresCase ? 2 : 1 }

    /// The names of the member written as `key`: the one it is listed under, then perhaps a folded one.
    func names(for key: String, codingPath: @autoclosure () -> [any CodingKey]) -> [Ranked] {
        if let renamed = rename(key, scoped: true) ?? rename(key, scoped: false) { return [renamed] }
        var name = key
        switch strategy {
        case .convertFromSnakeCase: name = KeyRule.convertFromSnakeCase(key)
        case .custom(let convert): name = convert(codingPath() + [DynamicKey(key)]).stringValue
        default: break
        }
        // Without rules the first of two keys wins whatever its spelling, as in Foundation.
        var rank = rules.isEmpty || name == key ? 0 : 1
        if let index = rules.firstIndex(of: .dropLeadingDigits), name.utf8.first?.isDigit == true,
            let start = name.utf8.firstIndex(where: { !$0.isDigit })
        {
            (name, rank) = (String(name[start...]), Self.rank(ofRuleAt: index))
        }
        let listed = Ranked(name: KeyName(text: name), rank: rank)
        guard let index = rules.firstIndex(of: .ignoreCase) else { return [listed] }
        return [listed, Ranked(name: Self.folded(name), rank: max(rank, Self.rank(ofRuleAt: index)))]
    }

    /// The names under which to look for a model's key.
    func names(forWanted key: String) -> [KeyName] {
        ignoresCase ? [KeyName(text: key), Self.folded(key)] : [KeyName(text: key)]
    }

    private func rename(_ key: String, scoped: Bool) -> Ranked? {
        for (index, rule) in rules.enumerated() {
            if case .rename(key, let name, let path) = rule.action, (path != nil) == scoped {
                return Ranked(name: KeyName(text: name), rank: Self.rank(ofRuleAt: index))
            }
        }
        return nil
    }

    private static func rank(ofRuleAt index: Int) -> Int { min(index + 2, Int(Int16.max)) }

    private static func folded(_ name: String) -> KeyName { KeyName(text: name.lowercased(), isFolded: true) }
}

/// The winning claim to each name of one object, for objects too large or too unusual for a `KeyTable`.
struct NamedMembers {
    let naming: KeyNaming
    private var claims: [KeyName: Claim] = [:]

    init(naming: KeyNaming) {
        self.naming = naming
    }

    mutating func add(_ names: [KeyNaming.Ranked], isNull: Bool, position: Int) {
        for ranked in names {
            let claim = Claim(rank: ranked.rank, isLosingNull: isNull && naming.nullsLose, position: position)
            if let earlier = claims.updateValue(claim, forKey: ranked.name), earlier < claim {
                claims[ranked.name] = earlier
            }
        }
    }

    /// Each name once, in the order of the members that have them.
    var listedNames: [String] {
        claims.filter { !$0.key.isFolded }.sorted { $0.value.position < $1.value.position }.map(\.key.text)
    }

    func bestClaim(for key: String) -> Claim? {
        naming.names(forWanted: key).compactMap { claims[$0] }.min()
    }
}
