/// Decodes records on the caller's thread, as they are asked for.
final class RecordPump<Record>: Pump<Record> {
    private var session: Session
    /// Kept values have a session of their own, so that a kept value can be asked for from a callback, and its errors
    /// do not end the stream.
    private var keptSession: Session?
    private let reads: [Records<Record>.Read]
    /// The function that decodes the cursor's records.
    @exclusivity(unchecked) private var read: Records<Record>.Read
    private let selection: Selection
    /// Nil once the stream has ended or failed, which releases its file and thread.
    @exclusivity(unchecked) private var source: RunSource?
    @exclusivity(unchecked) private var cursor: RecordCursor?
    @exclusivity(unchecked) private var families: FamilyCursor?
    /// What remains of a file, but for the records that the cursor has passed.
    private var rest: FilePart?
    private var failure: (any Error)?
    /// The kept values as they stood at the end of the last record that was handed over.
    private var visibleKept: [KeptValues.Match?]

    init(_ decoder: StreamDecoder, _ records: Records<Record>, source: JSONSource) throws {
        try decoder.validate()
        try records.selection.validate()
        var options = decoder.readingOptions
        let opened = try OpenedSource(source, for: records.selection, options: &options)
        self.session = decoder.makeSession(for: records.selection.framing, options: options)
        self.reads = records.makeReads(decoder)
        self.read = reads[0]
        self.selection = records.selection
        self.source = try RunSource(records.selection, source: opened, session: session)
        self.rest = opened.span
        self.visibleKept = selection.keeping.map { _ in nil }
        self.source?.selector.allowFamilies()
    }

    override func produce() throws -> Record? {
        do {
            while true {
                while let node = cursor?.next() {
                    do {
                        let record = try read(node)
                        cursor?.passedCount += 1
                        if !selection.keeping.isEmpty, let source { visibleKept = source.kept.current }
                        return record
                    } catch is DroppedRecord {
                        cursor?.passedCount += 1
                    }
                }
                if let array = try families?.nextArray() {
                    cursor?.enterArray(at: array)
                    continue
                }
                // Letting go of the window lets the reader reuse it.
                (rest, cursor, families) = (unread, nil, nil)
                if let failure { throw failure }
                guard var records = try source?.next() else { break }
                if reads.count > 1 { read = reads[records.pathIndex] }
                families = FamilyCursor(&records, selection: selection, session: session)
                cursor = RecordCursor(records, session: session)
            }
        } catch  where !(error is NeedsInput) {
            (failure, rest, source, cursor, families) = (error, unread, nil, nil, nil)
            throw error
        }
        if let finished = source.take() { visibleKept = finished.kept.latest }
        return nil
    }

    override var unread: FilePart? {
        guard var rest else { return nil }
        rest.start = cursor?.bookmark() ?? rest.start
        return rest
    }

    override func kept<Value: Decodable>(_ type: Value.Type, at path: JSONPath) throws -> Value? {
        try path.validate()
        guard let index = selection.keeping.firstIndex(of: path) else { return try super.kept(type, at: path) }
        guard let match = visibleKept[index] else { return nil }
        if let known = match.values.first(where: { $0.type == type }) { return known.box.value(as: Value?.self) }
        var session = keptSession.take() ?? session.fresh()
        defer {
            Session.renewIfShared(&session)
            keptSession = session
        }
        let value = try Self.decode(type, from: match, session: session)
        match.values.append((type, .holding(value)))
        return value
    }

    /// Leaves the session to any decoder that a record has stored, which another thread may use from now on.
    func releaseSession() {
        Session.renewIfShared(&session)
    }

    /// It is a separate function, so that its own references to the session are gone when it returns.
    @inline(never)
    private static func decode<Value: Decodable>(_ type: Value.Type, from match: KeptValues.Match, session: Session)
        throws -> Value?
    {
        let node = Node(rootOf: RunContext(match.run, place: .value(match.location), session: session))
        return try session.checkingFinalError {
            guard node.kind != .null else { return try session.tolerating { try node.decode(type) } }
            return try node.diagnosing {
                try node.decode(type, as: match.location.components.isEmpty ? .bare : .selected)
            }
        }
    }
}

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

/// Thrown for a record that a lenient stream leaves out. An optional would cost every record a metadata look-up.
struct DroppedRecord: Error {}
