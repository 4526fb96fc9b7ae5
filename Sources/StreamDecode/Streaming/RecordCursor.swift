/// Steps through a run of records.
struct RecordCursor {
    private let first: Node
    private var rest: EventView.Siblings

    init(_ records: SelectedRecords, session: Session) {
        self.first = Node(firstOf: records, session: session)
        self.rest = records.run.values
    }

    mutating func next() -> Node? {
        rest.next().map(first.at)
    }
}

extension Node {
    init(firstOf records: SelectedRecords, session: Session) {
        let place: Scope.Place = records.role == .misfit ? .value(records.location) : .inside(records.location)
        self.init(rootOf: Scope(records.run, place: place, session: session))
        if records.role != .records { mode.insert(records.role == .misfit ? .isMisshapen : .isInsideList) }
    }
}
