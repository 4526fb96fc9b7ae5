/// Values that follow one another in a container and lie whole in one window; or a single large container, of which
/// the window holds only the opening.
struct Run {
    let window: Window
    /// In an object these include each value's key.
    let events: Range<Int>
    let count: Int
    /// How many siblings come before the first value.
    var firstOrdinal: Int = 0
    var hasKeys: Bool = false
    var large: LargeContainer?
    /// Whether its values are objects whose text has more members than can be read.
    var lacksMembers: Bool = false

    var firstValueIndex: Int { events.lowerBound + (hasKeys ? 1 : 0) }

    /// The index of each value.
    var values: EventView.Siblings { window.view.siblings(from: firstValueIndex, count: count, hasKeys: hasKeys) }

    /// The first `firstCount` values, and the others, of which there must be one.
    func split(after firstCount: Int) -> (Run, Run) {
        var rest = values
        for _ in 0..<firstCount { _ = rest.next() }
        let cut = rest.index - (hasKeys ? 1 : 0)
        return (
            Run(
                window: window, events: events.lowerBound..<cut, count: firstCount, firstOrdinal: firstOrdinal,
                hasKeys: hasKeys),
            Run(
                window: window, events: cut..<events.upperBound, count: rest.count,
                firstOrdinal: firstOrdinal + firstCount, hasKeys: hasKeys)
        )
    }

    /// The same values in a window of their own, which does not keep the reader's from being reused.
    func detached() throws -> Run {
        Run(
            window: try window.copy(events: events), events: 0..<events.count, count: count, firstOrdinal: firstOrdinal,
            hasKeys: hasKeys, large: large)
    }
}

extension Run {
    /// The one value that a window holds.
    init(wholeOf window: Window) {
        self.init(window: window, events: 0..<window.events.count, count: 1)
    }
}

/// The way from each value of a run up to the run's top level, found in one pass.
struct Ancestry {
    private struct Link {
        var parent: Int32
        var position: Int32
    }

    /// The parent of the run's own values.
    static var top: Int { -1 }
    static var bytesPerEvent: Int { MemoryLayout<Link>.stride }

    private var firstIndex: Int = 0
    private var links: [Link] = []
    /// The link for the first event that is not covered yet.
    private var next: Link = Link(parent: Int32(Self.top), position: 0)

    /// For a run that will be longer next time, and may end in other events.
    mutating func keepFirst(_ count: Int) {
        guard count < links.count else { return }
        next = links[count]
        links.removeLast(links.count - count)
    }

    /// Goes through the events that are new.
    mutating func cover(_ run: Run) {
        guard links.count < run.events.count else { return }
        firstIndex = run.events.lowerBound
        if links.isEmpty { links.reserveCapacity(run.events.count) }
        let events = run.window.view
        for index in run.events.dropFirst(links.count) {
            let kind = events[index].kind
            links.append(next)
            if kind.isContainer {
                next = Link(parent: Int32(index), position: 0)
            } else if kind != .key {
                if kind.isEnd { next = links[Int(next.parent) - firstIndex] }
                next.position += 1
            }
        }
    }

    /// The index of the value's container, and how many siblings come before the value.
    func link(of index: Int) -> (parent: Int, position: Int) {
        (Int(links[index - firstIndex].parent), Int(links[index - firstIndex].position))
    }
}
