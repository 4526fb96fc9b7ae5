/// Steps through the values of an array or object of any size. A copy goes on by itself.
///
/// It is small, since each level of nesting has one.
struct ChildCursor {
    /// The next run of a large container, read when it is first needed and shared by the copies that wait for it.
    private final class UpcomingRun {
        let container: Node
        let bytesPerChild: Int
        private(set) var walk: ChildWalk
        private var result: Result<Node?, any Error>?
        var hasShownFailure: Bool = false

        init(walk: ChildWalk, of container: Node, bytesPerChild: Int) {
            (self.walk, self.container, self.bytesPerChild) = (walk, container, bytesPerChild)
        }

        /// The first value of the run, or nil after the last.
        func first() throws -> Node? {
            if let result { return try result.get() }
            // `onProgress` runs meanwhile, and may come here through a copy of the cursor.
            try walk.container.document.main.calls.checkIdle()
            var walk = walk
            let result = Result<Node?, any Error> {
                guard let run = try walk.next() else { return nil }
                try container.checkMemory(count: run.firstOrdinal + run.count, stride: bytesPerChild)
                return container.moved(
                    to: RunContext(run, place: .inside(container.location), session: container.session))
            }
            (self.walk, self.result) = (walk, result)
            return try result.get()
        }
    }

    /// Any node of the current run.
    private var node: Node?
    private var rest: EventView.Siblings
    private var upcoming: UpcomingRun?

    /// - Parameter bytesPerChild: What the caller's collection may ask for, for each child, when it grows.
    @inline(__always)
    init(_ container: Node, bytesPerChild: Int) throws {
        try container.checkMemory(count: Int(container.event.length), stride: bytesPerChild)
        container.tellSnapshot(.allChildren)
        (self.node, self.rest) = (container, container.children)
        if container.isLarge { self.upcoming = Self.firstRun(of: container, bytesPerChild: bytesPerChild) }
    }

    /// How many values `next` will return before it has to read on.
    var countInRun: Int { rest.count }

    /// The error in the input, if a large container is being read and there is one.
    var inputFailure: (any Error)? { upcoming?.walk.container.document.failure }

    /// After an error in the input it is false just once: the next read throws, and a loop that ignores that still ends.
    var isAtEnd: Bool {
        guard let upcoming else { return rest.count == 0 }
        let isExhausted = rest.count == 0 && (try? upcoming.first()) == nil
        guard inputFailure != nil else { return isExhausted }
        defer { upcoming.hasShownFailure = true }
        return upcoming.hasShownFailure
    }

    mutating func next() throws -> Node? {
        try rest.count > 0 || upcoming != nil && startNextRun() ? nextInRun() : nil
    }

    mutating func nextInRun() -> Node? {
        guard let index = rest.next() else { return nil }
        // Letting go of the window lets the reader reuse it.
        return rest.count == 0 ? node.take()?.at(index) : node?.at(index)
    }

    /// The value that `next` will return.
    mutating func peek() throws -> Node? {
        try rest.count > 0 || upcoming != nil && startNextRun() ? node?.at(rest.index) : nil
    }

    /// Returns false after the last run.
    /// Takes the child that `peek()` has shown, and those after it in its run.
    mutating func takeRun() -> EventView.Siblings {
        defer { (node, rest) = (nil, rest.atEnd) }
        return rest
    }

    @inline(never)
    private mutating func startNextRun() throws -> Bool {
        guard let arrived = upcoming, let first = try arrived.first() else { return false }
        (node, rest) = (first, first.context.run.values)
        upcoming = UpcomingRun(walk: arrived.walk, of: arrived.container, bytesPerChild: arrived.bytesPerChild)
        return true
    }

    @inline(never)
    private static func firstRun(of container: Node, bytesPerChild: Int) -> UpcomingRun? {
        container.large.map { UpcomingRun(walk: ChildWalk($0), of: container, bytesPerChild: bytesPerChild) }
    }
}

extension MemoryLayout {
    /// An array that is full doubles.
    static var inGrowingArray: Int { stride * 2 }
    /// A hash table that has just doubled has nearly three slots for each element.
    static var inGrowingTable: Int { stride * 3 }
}
