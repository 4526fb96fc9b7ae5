/// Finds the unknown and repeated keys of the objects that models have read.
///
/// Several models may share one object, so it is judged only when the whole record has been read. The runs of a large
/// container are judged sooner, once no model can reach them, so that their windows can go.
final class KeyAudit {
    /// The moment at which a value was begun.
    struct Start {
        fileprivate var time: Int = 0
        fileprivate var passedCount: Int = 0
    }

    private let strictness: Strictness
    /// Counts the objects that are opened, so that those of one attempt can be told.
    @exclusivity(unchecked) private var clock: Int = 0
    /// Whether the last error that left a record was the audit's.
    var hasRefused: Bool = false

    /// The runs that have objects to judge. They lead back to the session, so none is left when a record ends.
    @exclusivity(unchecked) private var contexts: [(context: RunContext, since: Int)] = []
    @exclusivity(unchecked) private var nextSweep: Int = 2
    @exclusivity(unchecked) private var suspects: [SuspectObject] = []
    /// A part of a large object may be parsed twice, and it is enough if one reading asks for all its keys.
    @exclusivity(unchecked) private var passedOffsets: GrowingBuffer<Int> = GrowingBuffer()

    /// Nil if there is nothing to audit.
    init?(_ strictness: Strictness) {
        guard !strictness.isDisjoint(with: [.knownKeys, .uniqueKeys]) else { return nil }
        self.strictness = strictness
    }

    var now: Start { Start(time: clock, passedCount: passedOffsets.count) }

    /// Notes that an object is being read, and so will be judged.
    func open(_ object: Node) throws {
        if object.context.borrowedAskedKeys?.with(\.isListed) != true { try list(around: object) }
        object.context.borrowedAskedKeys?.with { asked in
            guard asked.opened.count == 0 || asked.opened.top.index != object.index else { return }
            asked.opened.append(AskedKeys.Opening(index: object.index, time: clock, absentCount: asked.absent.count))
            clock &+= 1
        }
    }

    /// For an object whose keys are known to be right.
    @inline(__always)
    func pass(_ object: Node) throws {
        if object.context.borrowedAskedKeys == nil { try makeAskedKeys(around: object) }
        object.context.borrowedAskedKeys?.with { pass(object, among: $0) }
    }

    @inline(__always)
    private func pass(_ object: Node, among asked: AskedKeys) {
        asked[object.index].insert(.hasPassed)
        if object.context.origin == nil { passedOffsets.append(object.event.offset) }
    }

    /// Runs a model. If that fails, it may not have got to all its keys, so the objects that it has opened are not judged.
    @inline(__always)
    func attempt<Model>(at node: Node, _ make: () throws -> Model) rethrows -> Model {
        let start = now
        do {
            let model = try make()
            passIfAllAreAsked(node)
            return model
        } catch {
            forget(since: start, in: node.context)
            throw error
        }
    }

    /// Tries one of several ways to read a value. The keys that a failed one has asked for are unknown again afterwards.
    func undoingFailure<Value>(at node: Node, _ read: () throws -> Value) throws -> Value {
        guard node.kind.isContainer else { return try read() }
        if node.context.borrowedAskedKeys == nil { try makeAskedKeys(around: node) }
        let (start, events) = (now, node.context.events.range(ofValueAt: node.index))
        let earlier = node.context.askedKeys.map { asked in (events.map { asked[$0] }, asked.askedOffsets) }
        do { return try read() } catch {
            forget(since: start, in: node.context)
            passedOffsets.setCount(start.passedCount)
            guard let asked = node.context.askedKeys, let (marks, offsets) = earlier else { throw error }
            for (index, marks) in zip(events, marks) { asked[index] = marks }
            asked.askedOffsets = offsets
            throw error
        }
    }

    /// The usual object is done with as soon as its model is, so that nothing holds its window.
    private func passIfAllAreAsked(_ object: Node) {
        object.context.borrowedAskedKeys?.with { asked in
            guard asked.opened.count > 0, asked.opened.top.index == object.index, asked.hasAskedForAll(in: object)
            else { return }
            asked.opened.removeLast()
            pass(object, among: asked)
            if asked.opened.count == 0, contexts.last?.context === object.context {
                unlist(contexts.removeLast().context)
            }
        }
    }

    /// Judges the objects that have been opened since a moment, and forgets them. It returns the first `limit` errors.
    ///
    /// - Parameter context: That of the value which was begun then.
    func errors(since moment: Start, in context: RunContext, limit: Int) throws -> [DecodingError] {
        guard case let start = moment.time, clock > start else { return [] }
        defer { forget(since: moment, in: context) }
        try judge(context, since: start, atOnce: false)
        for (other, since) in contexts.reversed().prefix(while: { $0.since >= start }) where other !== context {
            try judge(other, since: since, atOnce: false)
        }
        let own = suspects.reversed().prefix { $0.judgedAt > start }.filter { $0.opening.time >= start }
        guard !own.isEmpty else { return [] }
        return try SuspectObject.errors(
            among: own, passed: passedOffsets.elements.dropFirst(moment.passedCount), under: strictness, limit: limit)
    }

    /// Throws the first error of a whole record or document.
    @inline(never)
    func finish(_ root: Node) throws {
        defer { reset() }
        guard let error = try errors(since: Start(), in: root.context, limit: 1).first
        else { return }
        hasRefused = true
        throw error
    }

    func reset() {
        while let last = contexts.popLast() { unlist(last.context) }
        if !suspects.isEmpty { suspects = [] }
        passedOffsets.setCount(0)
        (clock, nextSweep) = (0, 2)
    }

    private func list(around object: Node) throws {
        if object.context.borrowedAskedKeys == nil { try makeAskedKeys(around: object) }
        if contexts.count >= nextSweep { try sweep() }
        contexts.append((object.context, clock))
        object.context.borrowedAskedKeys?.with { $0.isListed = true }
    }

    @inline(never)
    private func makeAskedKeys(around object: Node) throws {
        guard let asked = try? AskedKeys(among: object.context.run.events) else {
            throw object.passedLimit(.outOfMemory)
        }
        object.context.askedKeys = asked
    }

    @inline(never)
    func forget(since moment: Start, in context: RunContext) {
        let start = moment.time
        while let last = contexts.last, last.since >= start { unlist(contexts.removeLast().context) }
        if let asked = context.askedKeys {
            while asked.opened.count > 0, asked.opened.top.time >= start { asked.opened.removeLast() }
        }
        guard let last = suspects.last, last.judgedAt > start else { return }
        let recent = suspects.reversed().prefix { $0.judgedAt > start }
        suspects.replaceSubrange(
            (suspects.count - recent.count)..., with: recent.reversed().filter { $0.opening.time < start })
    }

    private func unlist(_ context: RunContext) {
        context.borrowedAskedKeys?.with { asked in
            asked.isListed = false
            asked.opened.setCount(0)
            if !asked.absent.isEmpty { asked.absent.removeAll(keepingCapacity: true) }
        }
    }

    /// Judges the runs that nothing else refers to. Going through a large object again must wait for the record's end.
    private func sweep() throws {
        var listed = contexts
        contexts = []
        for index in listed.indices {
            guard isKnownUniquelyReferenced(&listed[index].context), listed[index].context.run.large == nil else {
                contexts.append(listed[index])
                continue
            }
            try judge(listed[index].context, since: 0, atOnce: true)
        }
        nextSweep = contexts.count * 2 + 1
    }

    /// - Parameter atOnce: Whether to look into each suspect now, so that a run without a refused key can go.
    private func judge(_ context: RunContext, since start: Int, atOnce: Bool) throws {
        guard let asked = context.askedKeys else { return }
        let root = Node(rootOf: context)
        var doubtful: [Int: AskedKeys.Opening] = Dictionary()
        for opening in asked.opened.elements.reversed().prefix(while: { $0.time >= start })
        where !asked[opening.index].contains(.hasPassed) {
            let object = root.at(opening.index)
            if doubtful.isEmpty || doubtful[opening.index] == nil, surelyPasses(object, asked) {
                pass(object, among: asked)
            } else {
                doubtful[opening.index] = opening
            }
        }
        for opening in doubtful.values.sorted(by: { $0.index < $1.index }) {
            let suspect = SuspectObject(object: root.at(opening.index), opening: opening, judgedAt: clock)
            if try atOnce && !suspect.hasRefusedKey(under: strictness) {
                pass(suspect.object, among: asked)
            } else {
                suspects.append(suspect)
            }
        }
    }

    /// The usual object is cleared without making a string of any key.
    private func surelyPasses(_ object: Node, _ asked: AskedKeys) -> Bool {
        guard !object.isLarge else { return false }
        if asked.hasAskedForAll(in: object) { return true }
        guard !strictness.contains(.knownKeys) || asked[object.index].contains(.isReadWhole) else { return false }
        guard strictness.contains(.uniqueKeys) else { return true }
        guard object.event.isPlainObject, object.event.length <= 16 else { return false }
        let events = object.context.events
        return object.children.allSatisfy { member in
            let key = SearchKey(events.text(of: events.key(ofValueAt: member)))
            return events.firstMember(ofObjectAt: object.index, whereKey: key.matches) == member
        }
    }
}
