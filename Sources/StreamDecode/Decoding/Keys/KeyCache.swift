/// Remembers which names a key has under one `KeyNaming`, so that `"airport_name"` is converted once and not in each
/// record. Once it is full its owner starts another, and objects that are still open keep the old one.
final class KeyCache {
    struct Name: BitwiseCopyable {
        let number: Int
        let rank: UInt16
        let isForMapper: Bool
    }

    /// The most members of an object that a cache serves. The keys of a wider one are data, and do not come again.
    static var maxMembers: Int { 512 }

    let naming: KeyNaming
    let numbers: KeyNumbers = KeyNumbers()
    /// Where the names of each key are in `names`: of the keys in the file, and of those that models ask for.
    @exclusivity(unchecked) private var written: KeyMap<Range<Int>> = KeyMap()
    @exclusivity(unchecked) private var wanted: KeyMap<Range<Int>> = KeyMap()
    @exclusivity(unchecked) private var names: GrowingBuffer<Name> = GrowingBuffer(capacity: 32)
    /// Roughly, in bytes: about 2,000 usual keys fill it.
    @exclusivity(unchecked) private var size: Int = 0

    init(naming: KeyNaming) {
        self.naming = naming
    }

    var isFull: Bool { size >= 512 << 10 }

    /// The names that a member answers to. They are valid until the next call, as are those below.
    @inline(__always)
    func names(ofMemberAt index: Int, in object: Node) throws -> BufferView<Name> {
        let events = object.context.events
        let range = try written[SearchKey(events.text(of: events.key(ofValueAt: index)))] ?? add(object.at(index))
        return names.elements.slice(range)
    }

    /// The names under which to look for a model's key, if it has been remembered.
    @inline(__always)
    func names(forWanted key: SearchKey) -> BufferView<Name>? {
        guard let range = wanted[key] else { return nil }
        return names.elements.slice(range)
    }

    func remember(wanted key: SearchKey) {
        guard !isFull else { return }
        let range = add(naming.names(forWanted: key.text), of: key)
        wanted.set(range, for: key)
    }

    private func add(_ member: Node) throws -> Range<Int> {
        let key = SearchKey(member.keyToken.text)
        let range = add(naming.names(for: try member.writtenKey(), codingPath: []), of: key)
        // A key that is not valid Unicode is an error or a repair each time that it is met.
        if member.keyToken.string != nil { written.set(range, for: key) }
        return range
    }

    private func add(_ ranked: [KeyName], of key: SearchKey) -> Range<Int> {
        size += 256 + key.count
        for name in ranked {
            names.append(Name(number: numbers.number(adding: name), rank: name.rank, isForMapper: name.isForMapper))
        }
        return names.count - ranked.count..<names.count
    }
}

/// The `KeyCache` for each set of key rules that holds somewhere in a document.
struct KeyCaches {
    /// The rules that hold in an object, beside those of the decoder that hold everywhere.
    private struct Extras: Hashable {
        /// The indices of the decoder's rules whose path leads to the object.
        let scoped: [Int]
        /// The key rules that the models declare.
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
