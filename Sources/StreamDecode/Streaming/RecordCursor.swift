/// Steps through a run of records.
struct RecordCursor {
    private let first: Node
    private var rest: EventView.Siblings

    init(_ records: RunSource.Records, session: Session) {
        self.first = Node(firstOf: records, session: session)
        self.rest = records.run.values
    }

    mutating func next() -> Node? {
        rest.next().map(first.at)
    }
}

extension Node {
    init(firstOf records: RunSource.Records, session: Session) {
        self.init(rootOf: Scope(records.run, place: .inside(records.location), session: session))
    }
}
