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

/// Chooses where to cut a run of records whose length is known only at its end.
///
/// It keeps places at an even spacing, which doubles whenever there are too many.
struct Cuts {
    private let partCount: Int
    private var places: [Bookmark] = []
    private var spacing: Int = 0
    private var last: Bookmark?
    /// Where the first record ends.
    private(set) var firstOffset: Int = .max

    init(partCount: Int) {
        self.partCount = partCount
    }

    private var maxPlaces: Int { min(partCount * 64, max(partCount * 4, 1 << 16)) }

    mutating func add(_ records: SelectedRecords) {
        let events = records.run.window.view
        firstOffset = min(firstOffset, events.endOffset(ofValueAt: records.run.firstValueIndex))
        var finder = BookmarkFinder([records])
        guard let end = finder.bookmark(after: records.run.count) else { return }
        last = end
        guard end.offset >= nextOffset else { return }
        for (position, index) in records.run.values.enumerated() where events.endOffset(ofValueAt: index) >= nextOffset
        {
            places.append(records.bookmark(afterValueAt: index, position: position))
            guard places.count > maxPlaces else { continue }
            spacing = max(spacing * 2, (places[places.count - 1].offset - places[0].offset) / maxPlaces * 2)
            places = places.reduce(into: []) { kept, place in
                if kept.last.map({ place.offset >= $0.offset + spacing }) ?? true { kept.append(place) }
            }
        }
    }

    /// The end of each part, or nothing if there was no record.
    func ends(from start: Int) -> [Bookmark] {
        guard let last else { return [] }
        var rest = places[...]
        return (1...partCount).map { number in
            let wanted = start + Int(Double(last.offset - start) * Double(number) / Double(partCount))
            rest = rest.drop { $0.offset < wanted }
            return number < partCount ? rest.first ?? last : last
        }
    }

    private var nextOffset: Int { places.last.map { $0.offset + spacing } ?? 0 }
}
