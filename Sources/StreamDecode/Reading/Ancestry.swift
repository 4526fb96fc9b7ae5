/// The way from each value of a run up to the run's top level, found in one pass.
struct Ancestry {
    private struct Link {
        var parent: Int32
        var position: Int32
    }

    /// The parent of the run's own values.
    static var top: Int { -1 }
    static var bytesPerEvent: Int { MemoryLayout<Link>.stride }

    private let firstIndex: Int
    private var links: [Link] = []

    init(_ run: Run) {
        self.firstIndex = run.events.lowerBound
        links.reserveCapacity(run.events.count)
        var next = Link(parent: Int32(Self.top), position: 0)
        let events = run.window.view
        for index in run.events {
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
