/// Finds the place after a number of records of some runs. It only moves forward, so asking after each is linear.
struct BookmarkFinder {
    /// A value after which a stream can resume.
    private typealias Mark = (run: Int, index: Int, position: Int)

    private let runs: [SelectedRecords]
    private var current: Int = 0
    /// The values of the current run that have not been passed, once some have.
    private var rest: EventView.Siblings?
    private var passedCount: Int = 0
    private var mark: Mark?

    init(_ runs: [SelectedRecords]) {
        self.runs = runs
    }

    /// The last place that can be marked among the first `count` values. `count` must not be less than before.
    mutating func bookmark(after count: Int) -> Bookmark? {
        while passedCount < count, current < runs.count { pass(upTo: count - passedCount) }
        return mark.map { runs[$0.run].bookmark(afterValueAt: $0.index, position: $0.position) }
    }

    /// Passes values of the current run.
    private mutating func pass(upTo maxCount: Int) {
        let run = runs[current].run
        let (events, isMarkable) = (run.window.view, runs[current].listMembers == nil)
        var values = rest ?? run.values
        let last = events.index(ofValueEndingAt: run.events.upperBound - 1)
        let count = min(maxCount, values.count)
        if count == values.count, isMarkable, !events[last].isUnfinishedLine {
            mark = (current, last, run.count - 1)
            rest = nil
        } else {
            for _ in 0..<count {
                guard let index = values.next(), isMarkable, !events[index].isUnfinishedLine else { continue }
                mark = (current, index, run.count - values.count - 1)
            }
            rest = values.count > 0 ? values : nil
        }
        passedCount += count
        if rest == nil { current += 1 }
    }
}

extension Event {
    /// It may still be being written, and so belongs to the remainder.
    fileprivate var isUnfinishedLine: Bool { kind == .brokenLine && isLoose }
}
