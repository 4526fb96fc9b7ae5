/// The latest match of each path that a stream keeps, as events, to be decoded on request.
struct KeptValues {
    final class Match {
        let run: Run
        let location: Location
        /// What it has been decoded to: an optional of each type that was asked for.
        var values: [(type: Any.Type, box: AnyBox)] = []

        init(run: Run, location: Location) {
            (self.run, self.location) = (run, location)
        }
    }

    /// The matches in the branch that the stream is in.
    private(set) var current: [Match?]
    /// The last matches of all, whatever their branch.
    private(set) var latest: [Match?]

    init(count: Int) {
        self.current = Array(repeating: nil, count: count)
        self.latest = current
    }

    mutating func keep(_ run: Run, at location: Location, index: Int) {
        current[index] = Match(run: run, location: location)
        latest[index] = current[index]
    }

    mutating func startBranch(_ index: Int) {
        current[index] = nil
    }
}
