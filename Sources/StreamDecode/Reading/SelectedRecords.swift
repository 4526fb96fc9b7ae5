/// A run that a stream is to decode, with its place.
struct SelectedRecords {
    enum Role {
        /// The children of the container at the location.
        case records
        /// The one value at the location.
        case match
        /// The one value at the location, which is not the container that was wanted there.
        case misfit
        /// The members of such a value, whose keys are indices.
        case listMembers
    }

    var run: Run
    let location: Location
    var role: Role = .records

    var isOneValue: Bool { role == .match || role == .misfit }

    /// The place after the first `count` values. Nil for none, and for a misfit whose members are still to come.
    func bookmark(after count: Int) -> Bookmark? {
        guard count > 0, listMembers == nil else { return nil }
        let (events, last) = (run.window.view, run.events.upperBound - 1)
        let index =
            count == run.count
            ? events.index(ofValueEndingAt: last) : run.values.dropFirst(count - 1).first { _ in true } ?? last
        // A broken line without a line break may still be being written.
        if events[index].kind == .brokenLine, events[index].tokenEnd == run.window.endOffset {
            return bookmark(after: count - 1)
        }
        return bookmark(afterValueAt: index, position: count - 1)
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
        guard role == .misfit, events[index].kind == .object, events[index].length > 0,
            events.children(ofValueAt: index).allSatisfy({ events.stringToken(of: events.key(ofValueAt: $0)).isIndex })
        else { return nil }
        let members = Run(
            window: run.window, events: index + 1..<run.events.upperBound - 1, count: Int(events[index].length),
            hasKeys: true)
        return SelectedRecords(run: members, location: location, role: .listMembers)
    }
}

extension [SelectedRecords] {
    /// The last place that can be marked among the first `count` values of all.
    func bookmark(after count: Int) -> Bookmark? {
        var passed = reduce(0) { $0 + $1.run.count }
        for records in reversed() {
            passed -= records.run.count
            if let found = records.bookmark(after: Swift.min(count - passed, records.run.count)) { return found }
        }
        return nil
    }
}
