/// Works out where the values of a run stand. Decoding keeps no path as it goes, so this is made on first need.
final class Locator {
    /// One step on the way to a value.
    fileprivate struct Step {
        let index: Int
        /// How the object around the value had been opened when `modelKey` was worked out.
        let opening: OpenedObjects.Opening
        let component: JSONPath.Component
        let modelKey: (any CodingKey)?
    }

    /// What has been worked out so far. A document that is still arriving keeps it from one run to the next.
    struct Memory {
        /// What a custom key strategy returned, by the index of the value, so that it is not called again for a path.
        var customNames: [Int: String] = [:]
        fileprivate var ancestry: Ancestry = Ancestry()
        /// The way that was worked out last. The next usually starts alike, as when a model probes with `try?`.
        fileprivate var steps: [Step] = []
        /// The coding path of the run's place and of the first of those steps.
        fileprivate var knownPath: [any CodingKey] = []
        /// By the index of a container, or `Ancestry.top` for the place of the run.
        fileprivate var ruleMatchers: [Int: RulePathMatcher] = [:]

        mutating func forget(eventsFrom index: Int) { ancestry.keepFirst(max(index, 0)) }
    }

    private let run: Run
    private let place: RunContext.Place
    private let keyRules: [KeyRule]
    @exclusivity(unchecked) var memory: Memory = Memory()
    /// The result of `chain`, kept for its storage.
    @exclusivity(unchecked) private var spareChain: [Int] = []

    init(_ run: Run, place: RunContext.Place, keyRules: [KeyRule]) {
        self.run = run
        self.place = place
        self.keyRules = keyRules
    }

    /// The indices of the values on the way that was worked out last.
    var lastWay: [Int] { memory.steps.map(\.index) }

    func location(of index: Int, _ opened: borrowing OpenedObjects) -> Location {
        var location = place.location
        for depth in 0..<findSteps(to: index, opened) {
            location.append(memory.steps[depth].component, as: memory.steps[depth].modelKey)
        }
        return location
    }

    /// The coding path that `location(of:_:)` has, by a quicker way.
    func codingPath(of index: Int, _ opened: borrowing OpenedObjects) -> [any CodingKey] {
        let (count, placeDepth) = (findSteps(to: index, opened), place.location.components.count)
        if memory.knownPath.count < placeDepth { memory.knownPath = place.location.codingPath }
        shortenKnownPath(to: count)
        for depth in memory.knownPath.count - placeDepth..<count {
            memory.knownPath.append(memory.steps[depth].modelKey ?? memory.steps[depth].component.codingKey)
        }
        return memory.knownPath
    }

    private func shortenKnownPath(to stepCount: Int) {
        let length = place.location.components.count + stepCount
        while memory.knownPath.count > length { memory.knownPath.removeLast() }
    }

    /// Makes `steps` start with the way to `index`, and returns its length.
    private func findSteps(to index: Int, _ opened: borrowing OpenedObjects) -> Int {
        let chain = chain(to: index) { _ in false }
        var depth = 0
        for value in chain {
            let parent = link(of: value).parent
            let opening =
                parent == Ancestry.top ? opened.outer : run.window[parent].kind == .object ? opened[parent] : .init()
            if depth == memory.steps.count || memory.steps[depth].index != value
                || memory.steps[depth].opening != opening
            {
                guard let component = step(to: value) else { continue }
                while memory.steps.count > depth { memory.steps.removeLast() }
                shortenKnownPath(to: depth)
                let key = modelKey(for: component, ofValueAt: value, in: opening)
                memory.steps.append(Step(index: value, opening: opening, component: component, modelKey: key))
            }
            depth += 1
        }
        spareChain = chain
        return depth
    }

    /// The key that a model must have asked for, going by how it opened the object.
    private func modelKey(for step: JSONPath.Component, ofValueAt index: Int, in opening: OpenedObjects.Opening)
        -> (any CodingKey)?
    {
        guard opening.keyType != nil, case .key(let key) = step else { return nil }
        guard memory.customNames[index] == nil, let naming = opening.naming, !naming.isCustom else {
            return opening.keyType?.object.key(named: memory.customNames[index] ?? key)
        }
        return opening.keyType?.object.key(among: naming.names(for: key, codingPath: []))
    }

    /// Whether the value at `index` is one of the run's own, and not inside one.
    func isValueOfRun(_ index: Int) -> Bool { link(of: index).parent == Ancestry.top }

    /// The indices of the scoped key rules that hold in the object at `index`.
    func scopedRules(at index: Int) -> [Int] {
        let chain = chain(to: index) { memory.ruleMatchers[$0] != nil }
        let known = chain.first.map { link(of: $0).parent } ?? index
        var matcher = memory.ruleMatchers[known] ?? matcherAtPlace()
        for value in chain {
            matcher.advance(by: step(to: value))
            if value != index { memory.ruleMatchers[value] = matcher }
        }
        return matcher.reachedRules
    }

    private func matcherAtPlace() -> RulePathMatcher {
        var matcher = RulePathMatcher(rules: keyRules)
        for step in place.location.components { matcher.advance(by: step) }
        memory.ruleMatchers[Ancestry.top] = matcher
        return matcher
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

    private func link(of index: Int) -> (parent: Int, position: Int) {
        guard index != run.firstValueIndex else { return (Ancestry.top, 0) }
        memory.ancestry.cover(run)
        return memory.ancestry.link(of: index)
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
        run.window.repairedString(of: run.window.view.key(ofValueAt: index))
    }
}
