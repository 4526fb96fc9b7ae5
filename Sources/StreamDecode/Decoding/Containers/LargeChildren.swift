/// The children of a large container, by ordinal and in any order.
///
/// It keeps the runs that were used last, so that a model that goes into a child again finds its indexes still there.
final class LargeChildren {
    private struct Loaded {
        let context: RunContext
        /// The index of each value of the run.
        let indices: [Int]

        /// What it counts for among the recent ones. A large child has windows of its own.
        var weight: Int { context.run.large == nil ? max(context.run.window.text.count, 32 << 10) : 128 << 10 }

        func index(ofChild ordinal: Int) -> Int? {
            let position = ordinal - context.run.firstOrdinal
            return indices.indices.contains(position) ? indices[position] : nil
        }
    }

    private static var maxRecentWeight: Int { 1 << 20 }
    /// A child of this size costs no more to parse again than any other does from its mark.
    private static var maxUncountedBytes: Int { ChildMarks.maxSpacing }

    let location: Location
    private let session: Session
    private var marks: ChildMarks
    /// Busy while `marks` changes, during which `onProgress` runs.
    private var calls: CallGuard = CallGuard()
    /// How many have been passed.
    private(set) var count: Int = 0
    /// The run that was passed last.
    private var latest: Loaded?
    /// The most recent last.
    private var recent: [Loaded] = []
    /// How often each large or long child has been parsed again, by ordinal.
    private var reloads: [Int: Int] = [:]
    /// The children that a model keeps coming back to, as when it reads many columns row by row.
    private var pinned: [Int: Loaded] = [:]

    init(_ container: LargeContainer, at node: Node) {
        self.location = node.location
        self.session = node.session
        self.marks = ChildMarks(container)
    }

    /// A walk over those that have not been passed.
    var rest: ChildWalk { marks.walk }

    /// The run of the next run, or nil at the end.
    func passRun() throws -> RunContext? {
        try calls.checkIdle()
        guard !marks.walk.isFinished else { return nil }
        // Letting go of the window lets the reader reuse it.
        if let passed = latest.take(), passed.context.run.large != nil { remember(passed) }
        try calls.enter()
        defer { calls.leave() }
        latest = try marks.passRun().map(load)
        count = marks.count
        return latest?.context
    }

    /// A child that has been passed.
    func child(at ordinal: Int) throws -> (context: RunContext, index: Int) {
        try calls.checkIdle()
        if let latest, let index = latest.index(ofChild: ordinal) { return (latest.context, index) }
        if let pinned = pinned[ordinal], let index = pinned.index(ofChild: ordinal) { return (pinned.context, index) }
        if let last = recent.last, let index = last.index(ofChild: ordinal) { return (last.context, index) }
        let known = recent.lastIndex { $0.index(ofChild: ordinal) != nil }.map { recent.remove(at: $0) }
        let loaded = try known ?? reload(child: ordinal)
        remember(loaded)
        return (loaded.context, loaded.indices[ordinal - loaded.context.run.firstOrdinal])
    }

    func releaseWindows() {
        (latest, recent, pinned) = (nil, [], [:])
        marks.releaseReader()
    }

    func context(for run: Run) -> RunContext {
        RunContext(run, place: .inside(location), session: session)
    }

    private func load(_ run: Run) -> Loaded {
        Loaded(context: context(for: run), indices: Array(run.values))
    }

    private func reload(child ordinal: Int) throws -> Loaded {
        let loaded = load(try marks.run(withChild: ordinal))
        guard let index = loaded.index(ofChild: ordinal) else { throw Document.changedError }
        let event = loaded.context.events[index]
        guard
            event.isUnclosed
                || loaded.context.events.endOffset(ofValueAt: index) - event.offset > Self.maxUncountedBytes
        else { return loaded }
        reloads[ordinal, default: 0] += 1
        if reloads[ordinal, default: 0] > 2 { pinned[ordinal] = loaded }
        return loaded
    }

    private func remember(_ loaded: Loaded) {
        recent.append(loaded)
        var weight = recent.reduce(0) { $0 + $1.weight }
        while recent.count > 1, weight > Self.maxRecentWeight {
            weight -= recent.removeFirst().weight
        }
    }
}

/// Finds the elements of one array by position, for a model that picks them by path.
enum ElementIndex {
    case small(indices: [Int])
    case large(LargeChildren)

    /// Steps to an element near the start, which is quicker than indexing the array. For any other it is undecided.
    static func find(_ position: Int, inShort array: Node) -> Lookup {
        guard array.kind == .array, !array.isLarge, array.event.length <= 16 || position < 16 else { return .undecided }
        return Lookup(array.children.enumerated().first { $0.offset == position }?.element)
    }

    static func element(at position: Int, of array: Node) throws -> Node? {
        let lookup = position < 0 ? .absent : find(position, inShort: array)
        if case .found(let index) = lookup { return array.at(index) }
        guard lookup == .undecided else { return nil }
        switch try index(of: array) {
        case .small(let indices):
            return position < indices.count ? array.at(indices[position]) : nil
        case .large(let children):
            while position >= children.count {
                guard try children.passRun() != nil else { return nil }
            }
            let (context, index) = try children.child(at: position)
            return array.moved(to: context).at(index)
        }
    }

    private static func index(of array: Node) throws -> ElementIndex {
        if let kept = array.context.kept.elements[array.index] { return kept }
        try array.checkMemory(count: Int(array.event.length), stride: MemoryLayout<Int>.stride)
        let made = array.large.map { large(LargeChildren($0, at: array)) } ?? small(indices: Array(array.children))
        array.context.kept.elements[array.index] = made
        return made
    }
}
