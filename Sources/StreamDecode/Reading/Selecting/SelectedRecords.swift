/// A run that a stream is to decode, with its place.
struct SelectedRecords {
    enum Role {
        /// The children of the container at the location.
        case records
        /// The one value at the location.
        case match
        /// The one value at the location, which is not the container that was wanted there.
        case misfit
        /// The same in a branch that the path may do without, so that it is no error if the value is no record.
        case optionalMisfit
        /// A scalar beside the containers that a wildcard key picks, such as a total. It is never a record.
        case stray
        /// The members of such a value, whose keys are indices.
        case listMembers

        var isMisfit: Bool { self == .misfit || self == .optionalMisfit }
    }

    var run: Run
    let location: Location
    var role: Role = .records

    /// Whether the values are from inside a record of JSON Lines that shares its line.
    var sharesLine: Bool = false

    /// Which of the stream's paths has led to them.
    var pathIndex: Int = 0
    /// One for each parent of that path. Nil where the path has ended above it, as at a broken line.
    var parents: [FoundParent?] = []
    /// The repairs of the parents, if these are their first records.
    var repairs: [Repair] = []
    /// Set if the values are not the records, but their parents.
    var families: Families?

    var isOneValue: Bool { role != .records && role != .listMembers }

    /// Whether it is one value that is handed on only to be reported.
    var holdsNoRecord: Bool {
        let value = run.window[run.firstValueIndex]
        return role == .stray
            || role.isMisfit && value.kind.isContainer && value.length == 0
    }

    /// Takes the first `count` values out, which must not be all.
    mutating func removeFirst(_ count: Int) -> SelectedRecords {
        var first = self
        (first.run, run) = run.split(after: count)
        repairs = []
        return first
    }

    /// - Parameter position: How many values of the run come before that at `index`.
    func bookmark(afterValueAt index: Int, position: Int) -> Bookmark {
        let events = run.window.view
        var open = location.components.map(Bookmark.Level.init)
        if !isOneValue {
            open.append(Bookmark.Level(after: run.hasKeys ? .key("") : .index(run.firstOrdinal + position)))
        }
        return run.window.bookmark(after: events[index].tokenStart..<events.endOffset(ofValueAt: index), inside: open)
    }

    /// The members of a misfit that is an object whose keys are all indices, as PHP writes a list with gaps.
    var listMembers: SelectedRecords? {
        let (events, index) = (run.window.view, run.firstValueIndex)
        guard role == .misfit || role == .optionalMisfit, events[index].kind == .object, events[index].length > 0,
            events.children(ofValueAt: index).allSatisfy({ events.stringToken(of: events.key(ofValueAt: $0)).isIndex })
        else { return nil }
        var members = self
        (members.role, members.repairs) = (.listMembers, [])
        members.run = Run(
            window: run.window, events: index + 1..<run.events.upperBound - 1, count: Int(events[index].length),
            hasKeys: true)
        return members
    }
}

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
