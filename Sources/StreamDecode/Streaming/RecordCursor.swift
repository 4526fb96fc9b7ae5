/// Steps through a run of records.
struct RecordCursor {
    private let first: Node
    private let keyEvents: Int
    private var index: Int
    private var remaining: Int

    init(_ records: RunSource.Records, session: Session) {
        self.first = Node(rootOf: Scope(records.run, place: .inside(records.location), session: session))
        self.keyEvents = records.run.hasKeys ? 1 : 0
        self.index = first.index
        self.remaining = records.run.count
    }

    mutating func next() -> Node? {
        guard remaining > 0 else { return nil }
        let node = first.at(index)
        index += Int(node.event.span) + keyEvents
        remaining -= 1
        return node
    }
}
