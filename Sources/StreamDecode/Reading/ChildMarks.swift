/// Goes through a large container once, and marks a place every few kilobytes. Any child that has been passed can then
/// be parsed again from the mark before it.
struct ChildMarks {
    private struct Mark {
        /// How many children come before it.
        let ordinal: Int
        /// The end of the last of those.
        let position: TextPosition
        /// The length of the children up to the next mark.
        var byteCount: Int = 0
    }

    /// The most bytes between two marks, unless one child is longer.
    static var maxSpacing: Int { 2048 }

    private(set) var walk: ChildWalk
    /// The children that have been passed.
    private(set) var count: Int = 0
    private var marks: [Mark] = []
    /// By ordinal.
    private var largeChildren: [Int: Run] = [:]

    init(_ container: LargeContainer) {
        self.walk = ChildWalk(container)
    }

    mutating func passRun() throws -> Run? {
        guard let run = try walk.next() else { return nil }
        count = run.firstOrdinal
        if run.large == nil { mark(run) } else { largeChildren[count] = run }
        count += run.count
        return run
    }

    /// A run with a child that has been passed.
    func run(withChild ordinal: Int) throws -> Run {
        if let large = largeChildren[ordinal] { return large }
        var (low, high) = (0, marks.count)
        while high - low > 1 {
            let middle = (low + high) / 2
            if marks[middle].ordinal <= ordinal { low = middle } else { high = middle }
        }
        let mark = marks[low]
        var again = ChildWalk(walk.container, from: mark.position, count: mark.ordinal, passedBytes: mark.byteCount)
        while let run = try again.next() {
            if ordinal < run.firstOrdinal + run.count { return run }
        }
        return try walk.container.document.guarding { throw Document.changedError }
    }

    mutating func releaseReader() {
        walk.releaseReader()
    }

    private mutating func mark(_ run: Run) {
        let spacing = min(walk.container.document.main.options.tuning.windowBytes, Self.maxSpacing)
        var mark = Mark(ordinal: count, position: walk.runStart)
        for (position, index) in run.values.enumerated() {
            let end = run.window.view.endOffset(ofValueAt: index)
            if position > 0, end - mark.position.offset > spacing {
                marks.append(mark)
                let previousEnd = run.window.position(at: mark.position.offset + mark.byteCount)
                mark = Mark(ordinal: count + position, position: previousEnd)
            }
            mark.byteCount = end - mark.position.offset
        }
        marks.append(mark)
    }
}
