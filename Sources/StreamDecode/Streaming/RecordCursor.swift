/// Steps through a run of records.
struct RecordCursor {
    private let records: SelectedRecords
    private let first: Node
    private var rest: EventView.Siblings
    /// How many have been handed over or dropped.
    var passedCount: Int = 0

    init(_ records: SelectedRecords, session: Session) {
        self.records = records
        self.first = Node(firstOf: records, session: session)
        self.rest = records.run.values
    }

    var bookmark: Bookmark? { records.bookmark(after: passedCount) }

    mutating func next() -> Node? {
        rest.next().map(first.at)
    }
}

extension Node {
    init(firstOf records: SelectedRecords, session: Session) {
        let place: RunContext.Place = records.isOneValue ? .value(records.location) : .inside(records.location)
        self.init(rootOf: RunContext(records.run, place: place, session: session))
        if records.role == .misfit { facts.insert(.isMisshapen) }
        if records.role == .listMembers { facts.insert(.isInsideList) }
    }
}
