/// Steps through a run of records.
struct RecordCursor {
    private var bookmarks: BookmarkFinder
    private let first: Node
    private var rest: EventView.Siblings
    /// How many have been handed over or dropped.
    var passedCount: Int = 0

    init(_ records: SelectedRecords, session: Session) {
        self.bookmarks = BookmarkFinder([records])
        let place: RunContext.Place = records.isOneValue ? .value(records.location) : .inside(records.location)
        self.first = Node(rootOf: RunContext(records.run, place: place, session: session))
            .adding(records.role == .listMembers ? .isInsideList : [])
        self.rest = records.families == nil ? records.run.values : records.run.values.atEnd
        if records.role != .records && records.role != .match || records.sharesLine {
            first.context.oddity = (records.role, records.sharesLine)
        }
        first.context.parents = records.parents
        records.repairs.forEach(session.report)
    }

    mutating func bookmark() -> Bookmark? { bookmarks.bookmark(after: passedCount) }

    /// Goes on with the elements of an array inside the run.
    mutating func enterArray(at index: Int) {
        rest = first.context.events.children(ofValueAt: index)
    }

    mutating func next() -> Node? {
        rest.next().map(first.at)
    }
}
