/// Works out where the values of a scope stand. Decoding keeps no path as it goes, so this is made on first need.
final class Locator {
    /// A key of more bytes is converted once, however many errors lie below it.
    private static var maxUncachedKeyBytes: UInt32 { 64 }

    /// What a custom key strategy returned, by the index of the value, so that it is not called again for a path.
    var customNames: [Int: String] = [:]
    /// The type that the large object around the run was last opened with.
    var outerKeyType: KeyType?

    private let run: Run
    private let place: Scope.Place
    private let session: Session
    private lazy var ancestry: Ancestry = Ancestry(run)
    private var longKeys: [Int: String] = [:]
    private var longNames: [MemberIndex.Identity: String] = [:]
    /// By the index of a container, or `Ancestry.top` for the place of the run.
    private var scopeProgress: [Int: ScopeProgress] = [:]

    init(_ run: Run, place: Scope.Place, session: Session) {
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

    /// The indices of the scoped key rules that hold in the object at `index`.
    func scopedRules(at index: Int) -> [Int] {
        let chain = chain(to: index) { scopeProgress[$0] != nil }
        let known = chain.first.map { link(of: $0).parent } ?? index
        var progress = scopeProgress[known] ?? progressAtPlace()
        for value in chain {
            progress.advance(by: step(to: value))
            if value != index { scopeProgress[value] = progress }
        }
        return progress.reachedRules
    }

    private func progressAtPlace() -> ScopeProgress {
        var progress = ScopeProgress(rules: session.rules.keyRules)
        for step in place.location.components { progress.advance(by: step) }
        scopeProgress[Ancestry.top] = progress
        return progress
    }

    /// The values that lead to `index`, outermost first, from below the nearest that passes a test.
    private func chain(to index: Int, below isKnown: (Int) -> Bool) -> [Int] {
        var (chain, value) = ([Int](), index)
        while value != Ancestry.top, !isKnown(value) {
            chain.append(value)
            value = link(of: value).parent
        }
        return chain.reversed()
    }

    private func link(of index: Int) -> (parent: Int, position: Int) {
        index == run.firstValueIndex ? (Ancestry.top, 0) : ancestry.link(of: index)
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

    /// The key that a model must have asked for, going by the type that it opened the object with.
    private func modelKey(for key: String, ofValueAt index: Int) -> (any CodingKey)? {
        let object = link(of: index).parent
        let keyType =
            object == Ancestry.top
            ? outerKeyType : run.window.view[keyTypeNumberOfObjectAt: object].map(KeyType.init(number:))
        guard let keyType else { return nil }
        let identity = MemberIndex.Identity(index: index, appliesRules: keyType.appliesRules)
        let name = customNames[index] ?? longNames[identity] ?? name(for: key, in: object, keyType: keyType)
        if longKeys[index] != nil { longNames[identity] = name }
        return keyType.key(named: name) ?? DynamicKey(name)
    }

    private func name(for key: String, in object: Int, keyType: KeyType) -> String {
        guard session.renamesKeys else { return key }
        let naming = session.keyTable(appliesRules: keyType.appliesRules, scopedRules: scopedRules(at: object)).naming
        return naming.isCustom ? key : naming.names(for: key, codingPath: [])[0].name.text
    }
}

extension Session {
    /// The table for an object, whose place is asked about only if some rule has a scope.
    @inline(__always)
    func keyTable(appliesRules: Bool, scopedRules: @autoclosure () -> [Int]) -> KeyTable {
        let scopedRules = keyTables.dependsOnPlace(appliesRules: appliesRules) ? scopedRules() : []
        return keyTables.table(appliesRules: appliesRules, scopedRules: scopedRules)
    }
}
