/// Works out where the values of a run stand. Decoding keeps no path as it goes, so this is made on first need.
final class Locator {
    /// One step of a coding path, with all that its key depends on.
    private struct KnownStep {
        let index: Int
        let keyTypeNumber: UInt32?
        let key: any CodingKey
    }

    /// A key of more bytes is converted once, however many errors lie below it.
    private static var maxUncachedKeyBytes: UInt32 { 64 }

    /// What a custom key strategy returned, by the index of the value, so that it is not called again for a path.
    @exclusivity(unchecked) var customNames: [Int: String] = [:]
    /// The naming that an object was opened with, by its index, where the rules of a model were part of it.
    @exclusivity(unchecked) var ownNamings: [Int: (keyTypeNumber: UInt32, naming: KeyNaming)] = [:]
    /// The type that the large object around the run was last opened with.
    @exclusivity(unchecked) var outerKeyType: KeyType?

    private let run: Run
    private let place: RunContext.Place
    private let session: Session
    @exclusivity(unchecked) private var ancestry: Ancestry?
    @exclusivity(unchecked) private var placeCodingPath: [any CodingKey]?
    /// The coding path that was worked out last. A model that probes with `try?` asks for many that start alike.
    @exclusivity(unchecked) private var knownSteps: [KnownStep] = []
    /// The result of `chain`, kept for its memory.
    @exclusivity(unchecked) private var spareChain: [Int] = []
    @exclusivity(unchecked) private var longKeys: [Int: String] = [:]
    @exclusivity(unchecked) private var longNames: [MemberIndex.Identity: String] = [:]
    /// By the index of a container, or `Ancestry.top` for the place of the run.
    private var ruleMatchers: [Int: RulePathMatcher] = [:]

    init(_ run: Run, place: RunContext.Place, session: Session) {
        self.run = run
        self.place = place
        self.session = session
    }

    func location(of index: Int) -> Location {
        var location = place.location
        for value in chain(to: index, below: { _ in false }) {
            guard let step = step(to: value) else { continue }
            if case .key(let key) = step {
                location.append(step, as: modelKey(for: key, ofValueAt: value))
            } else {
                location.append(step)
            }
        }
        return location
    }

    /// The same as that of `location(of:)`.
    func codingPath(of index: Int) -> [any CodingKey] {
        if !customNames.isEmpty { knownSteps = [] }
        let chain = chain(to: index) { _ in false }
        if placeCodingPath == nil { placeCodingPath = place.location.codingPath }
        var path = placeCodingPath ?? []
        path.reserveCapacity(path.count + chain.count)
        var depth = 0
        for value in chain {
            let keyTypeNumber = keyTypeNumber(around: value)
            if depth == knownSteps.count || knownSteps[depth].index != value
                || knownSteps[depth].keyTypeNumber != keyTypeNumber
            {
                guard let key = codingKey(ofValueAt: value) else { continue }
                while knownSteps.count > depth { knownSteps.removeLast() }
                knownSteps.append(KnownStep(index: value, keyTypeNumber: keyTypeNumber, key: key))
            }
            path.append(knownSteps[depth].key)
            depth += 1
        }
        spareChain = chain
        return path
    }

    private func codingKey(ofValueAt index: Int) -> (any CodingKey)? {
        guard let step = step(to: index) else { return nil }
        guard case .key(let key) = step else { return step.codingKey }
        return modelKey(for: key, ofValueAt: index) ?? step.codingKey
    }

    /// The indices of the scoped key rules that hold in the object at `index`.
    func scopedRules(at index: Int) -> [Int] {
        let chain = chain(to: index) { ruleMatchers[$0] != nil }
        let known = chain.first.map { link(of: $0).parent } ?? index
        var progress = ruleMatchers[known] ?? progressAtPlace()
        for value in chain {
            progress.advance(by: step(to: value))
            if value != index { ruleMatchers[value] = progress }
        }
        return progress.reachedRules
    }

    private func progressAtPlace() -> RulePathMatcher {
        var progress = RulePathMatcher(rules: session.rules.keyRules)
        for step in place.location.components { progress.advance(by: step) }
        ruleMatchers[Ancestry.top] = progress
        return progress
    }

    /// The values that lead to `index`, outermost first, from below the nearest that passes a test.
    private func chain(to index: Int, below isKnown: (Int) -> Bool) -> [Int] {
        var (chain, value) = ([Int](), index)
        swap(&chain, &spareChain)
        while chain.popLast() != nil {}
        while value != Ancestry.top, !isKnown(value) {
            chain.append(value)
            value = link(of: value).parent
        }
        chain.reverse()
        return chain
    }

    @inline(__always)
    private func link(of index: Int) -> (parent: Int, position: Int) {
        guard index != run.firstValueIndex else { return (Ancestry.top, 0) }
        if ancestry == nil { ancestry = Ancestry(run) }
        return ancestry?.link(of: index) ?? (Ancestry.top, 0)
    }

    /// The step to the value at `index` from its container, or nil for a run that is one value.
    private func step(to index: Int) -> JSONPath.Component? {
        let (parent, position) = link(of: index)
        guard parent == Ancestry.top else {
            return run.window[parent].kind == .array ? .index(position) : .key(key(ofValueAt: index))
        }
        guard case .inside = place else { return nil }
        return run.hasKeys ? .key(key(ofValueAt: index)) : .index(run.firstOrdinal + position)
    }

    private func key(ofValueAt index: Int) -> String {
        let event = run.window.view.key(ofValueAt: index)
        guard event.length > Self.maxUncachedKeyBytes else { return run.window.repairedString(of: event) }
        let key = longKeys[index] ?? run.window.repairedString(of: event)
        longKeys[index] = key
        return key
    }

    /// That of the type that a model opened the object around a value with, if it is in one that was opened.
    private func keyTypeNumber(around index: Int) -> UInt32? {
        let parent = link(of: index).parent
        guard parent != Ancestry.top else { return outerKeyType?.number }
        return run.window[parent].kind == .object ? run.window.view[keyTypeNumberOfObjectAt: parent] : nil
    }

    /// The key that a model must have asked for, going by the type that it opened the object with.
    private func modelKey(for key: String, ofValueAt index: Int) -> (any CodingKey)? {
        guard let keyType = keyTypeNumber(around: index).map(KeyType.init(number:)) else { return nil }
        let mayDiffer = session.renamesKeys || !ownNamings.isEmpty
        let name = customNames[index] ?? (mayDiffer ? name(for: key, ofValueAt: index, keyType: keyType) : key)
        return keyType.key(named: name) ?? DynamicKey(name)
    }

    private func name(for key: String, ofValueAt index: Int, keyType: KeyType) -> String {
        guard let naming = naming(in: link(of: index).parent, keyType: keyType), !naming.isCustom else { return key }
        guard longKeys[index] != nil else { return naming.names(for: key, codingPath: [])[0].name.text }
        let identity = MemberIndex.Identity(index: index, rules: naming.rules)
        let name = longNames[identity] ?? naming.names(for: key, codingPath: [])[0].name.text
        longNames[identity] = name
        return name
    }

    private func naming(in object: Int, keyType: KeyType) -> KeyNaming? {
        if let own = ownNamings[object], own.keyTypeNumber == keyType.number { return own.naming }
        guard session.renamesKeys else { return nil }
        guard keyType.appliesRules else { return session.keyTables.tableWithoutRules().naming }
        let scopedRules = session.keyTables.hasScopedRules ? scopedRules(at: object) : []
        return session.keyTables.table(scopedRules: scopedRules).naming
    }
}
