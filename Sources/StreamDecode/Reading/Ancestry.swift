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
    /// That of the first event that is not covered.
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
