/// The `KeyCache` for each set of key rules that holds somewhere in a document.
struct KeyCaches {
    /// The rules that hold in an object, beside those of the decoder that hold everywhere.
    private struct Extras: Hashable {
        /// Those of the decoder's rules whose path leads to the object, by index.
        let scoped: [Int]
        /// Those of models.
        let own: [KeyRule]
    }

    /// Whether the decoder has any key rule, and any with a path.
    private let hasRules: Bool
    private let hasScopedRules: Bool
    /// Nil stands for no rules at all, as in an object whose keys are data.
    private var all: [Extras?: KeyCache] = Dictionary()
    // These are among `all`, but quicker to find.
    private var withoutExtras: KeyCache?
    private var byModel: [ObjectIdentifier: KeyCache] = Dictionary()

    init(rules: [KeyRule]) {
        self.hasRules = !rules.isEmpty
        self.hasScopedRules = rules.contains { $0.path != nil }
    }

    /// The cache for the rules that hold in `object`. Its path is worked out only if some rule has one.
    mutating func cache(for object: Node, appliesRules: Bool) -> KeyCache {
        guard appliesRules || !hasRules else { return cache(for: nil, in: object.session) }
        let scoped = appliesRules && hasScopedRules ? Self.decoderRules(aimedAt: object) : []
        let aimed = appliesRules ? Self.modelRules(aimedAt: object) : []
        let model = appliesRules && object.facts.contains(.hasOwnKeyRules) ? object.modelDecoder?.ownRules : nil
        guard scoped.isEmpty, aimed.isEmpty else {
            return cache(for: Extras(scoped: scoped, own: aimed + (model?.keyRules ?? [])), in: object.session)
        }
        let known = if let model { byModel[ObjectIdentifier(model)] } else { withoutExtras }
        if let known, !known.isFull { return known }
        let cache = cache(for: Extras(scoped: [], own: model?.keyRules ?? []), in: object.session)
        if let model { byModel[ObjectIdentifier(model)] = cache } else { withoutExtras = cache }
        return cache
    }

    private mutating func cache(for extras: Extras?, in session: Session) -> KeyCache {
        if let cache = all[extras], !cache.isFull { return cache }
        let rules = session.rules
        let holding = rules.keyRules.enumerated().filter { index, rule in
            extras.map { rule.path == nil || $0.scoped.contains(index) } ?? false
        }
        let naming = KeyNaming(strategy: rules.keyStrategy, ownRules: extras?.own ?? [], rules: holding.map(\.element))
        let cache = KeyCache(naming: naming)
        all[extras] = cache
        return cache
    }

    private static func decoderRules(aimedAt object: Node) -> [Int] {
        guard object.facts.contains(.isInsideList) else { return object.context.locator.scopedRules(at: object.index) }
        var matcher = RulePathMatcher(rules: object.session.rules.keyRules)
        for step in path(to: object) { matcher.advance(by: step) }
        return matcher.reachedRules
    }

    /// The rules with a path of the models around the object, those of the nearest first.
    private static func modelRules(aimedAt object: Node) -> [KeyRule] {
        guard !object.session.scopingModels.isEmpty else { return [] }
        let path = path(to: object)
        return object.session.scopingModels.reversed().flatMap { $0.rules.rules(reachedBy: path.dropFirst($0.depth)) }
    }

    /// The keys of an object that is read as a list count as indices, which a rule's path need not spell.
    private static func path(to object: Node) -> [JSONPath.Component] {
        guard object.facts.contains(.isInsideList) else { return object.location.components }
        return object.location.components.map { step in
            guard case .key(let key) = step, key.withBytes(\.spellsIndex), let index = Int(key) else { return step }
            return .index(index)
        }
    }
}
