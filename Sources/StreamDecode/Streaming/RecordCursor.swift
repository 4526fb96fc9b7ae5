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
            .adding(records.role.facts).adding(records.sharesLine ? .isFromSharedLine : [])
        self.rest = records.run.values
        first.context.parents = records.parents
        records.repairs.forEach(session.report)
    }

    mutating func bookmark() -> Bookmark? { bookmarks.bookmark(after: passedCount) }

    mutating func next() -> Node? {
        rest.next().map(first.at)
    }
}

extension SelectedRecords.Role {
    fileprivate var facts: PlaceFacts {
        switch self {
        case .records, .match: []
        case .misfit: .isMisshapen
        case .optionalMisfit: [.isMisshapen, .mayBeNoRecord]
        case .stray: .mayBeNoRecord
        case .listMembers: .isInsideList
        }
    }
}
