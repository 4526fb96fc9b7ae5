/// The way from each value of a run up to the run's top level.
///
/// Decoding keeps no path as it goes. This table is built, in one pass, the first time that a path is asked for.
struct Ancestry {
    struct Link {
        /// The index of the container, or -1 at the top level of the run.
        var parent: Int32
        var position: Int32
    }

    private let firstIndex: Int
    private var links: [Link] = []

    init(_ run: Run) {
        self.firstIndex = run.events.lowerBound
        links.reserveCapacity(run.events.count)
        var next = Link(parent: -1, position: 0)
        for index in run.events {
            let kind = run.window[index].kind
            links.append(next)
            if kind.isContainer {
                next = Link(parent: Int32(index), position: 0)
            } else if kind != .key {
                if kind.isEnd { next = self[Int(next.parent)] }
                next.position += 1
            }
        }
    }

    subscript(index: Int) -> Link { links[index - firstIndex] }

    /// The indices of the values that lead to `index`, outermost first.
    func chain(to index: Int) -> [Int] {
        Array(sequence(first: index) { self[$0].parent < 0 ? nil : Int(self[$0].parent) }).reversed()
    }
}
