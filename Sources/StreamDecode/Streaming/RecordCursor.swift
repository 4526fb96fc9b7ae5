/// Steps through a run of records.
struct RecordCursor {
    private let records: SelectedRecords
    private let first: Node
    private var rest: EventView.Siblings
    /// How many have been handed over or dropped.
    var passedCount: Int = 0

    init(_ records: SelectedRecords, session: Session) {
        self.records = records
        let place: RunContext.Place = records.isOneValue ? .value(records.location) : .inside(records.location)
        self.first = Node(rootOf: RunContext(records.run, place: place, session: session))
            .adding(records.role == .misfit ? .isMisshapen : records.role == .listMembers ? .isInsideList : [])
        self.rest = records.run.values
    }

    var bookmark: Bookmark? { records.bookmark(after: passedCount) }

    mutating func next() -> Node? {
        rest.next().map(first.at)
    }
}
