/// The latest match of each path that a stream keeps, as events, to be decoded on request.
struct KeptValues {
    struct Match {
        let run: Run
        let location: Location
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
