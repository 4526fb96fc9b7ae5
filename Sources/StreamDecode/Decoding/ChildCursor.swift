/// Steps through the values of an array or object of any size. It is small, since each level of nesting has one.
struct ChildCursor {
    /// The runs of a large container that are still to come.
    private final class Runs {
        private let container: Node
        private let place: RunContext.Place
        private let bytesPerChild: Int
        private var walk: ChildWalk

        init(_ large: LargeContainer, of container: Node, bytesPerChild: Int) {
            self.container = container
            self.bytesPerChild = bytesPerChild
            self.place = .inside(container.location)
            self.walk = ChildWalk(large)
        }

        /// The first value of the next run.
        func next() throws -> Node? {
            guard let run = try walk.next() else { return nil }
            try container.checkMemory(count: run.firstOrdinal + run.count, stride: bytesPerChild)
            return container.moved(to: RunContext(run, place: place, session: container.session))
        }
    }

    /// Any node of the current run.
    private var node: Node?
    private var rest: EventView.Siblings
    private let runs: Runs?

    /// - Parameter bytesPerChild: What the caller's collection may ask for, for each child, when it grows.
    @inline(__always)
    init(_ container: Node, bytesPerChild: Int) throws {
        try container.checkMemory(count: Int(container.event.length), stride: bytesPerChild)
        self.node = container
        self.rest = container.children
        self.runs = container.isLarge ? Self.runs(of: container, bytesPerChild: bytesPerChild) : nil
    }

    /// How many values `next` will return before it has to read on.
    var countInRun: Int { rest.count }

    mutating func next() throws -> Node? {
        if rest.count == 0, try runs == nil || !startNextRun() { return nil }
        return nextInRun()
    }

    mutating func nextInRun() -> Node? {
        guard let index = rest.next() else { return nil }
        return node?.at(index)
    }

    /// Returns false after the last run.
    @inline(never)
    private mutating func startNextRun() throws -> Bool {
        // Letting go of the window lets the reader reuse it.
        node = nil
        node = try runs?.next()
        guard let node else { return false }
        rest = node.context.run.values
        return true
    }

    @inline(never)
    private static func runs(of container: Node, bytesPerChild: Int) -> Runs? {
        container.large.map { Runs($0, of: container, bytesPerChild: bytesPerChild) }
    }
}

extension MemoryLayout {
    /// An array that is full doubles.
    static var inGrowingArray: Int { stride * 2 }
    /// A hash table that has just doubled has nearly three slots for each element.
    static var inGrowingTable: Int { stride * 3 }
}
