/// A run that a stream is to decode, with its place.
struct SelectedRecords {
    enum Role {
        /// The children of the container at the location.
        case records
        /// The one value at the location, which is not the container that was wanted there.
        case misfit
        /// The members of such a value, whose keys are indices.
        case listMembers
    }

    var run: Run
    let location: Location
    var role: Role = .records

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
