/// The runs of records in a source.
final class RunSource {
    let reader: EventReader
    let selector: PathSelector
    /// They follow the misfit that they are in.
    private var listMembers: SelectedRecords?

    init<Record>(_ request: StreamRequest<Record>, source: OpenedSource, options: ReadingOptions) throws {
        self.reader = EventReader(input: source.input, framing: request.framing, part: source.part, options: options)
        self.selector = PathSelector(
            reader: reader, target: request.target, path: request.path, keeping: request.keeping,
            isIndexed: request.call.isIndexed && request.target == .matches)
        guard let part = source.part, !selector.resume(at: part.start) else { return }
        throw JSONIOError(.unreadable, "The part is damaged: its path does not lead to its start.")
    }

    init(lines reader: EventReader) {
        self.reader = reader
        self.selector = PathSelector(reader: reader, target: .topLevel, path: .root)
    }

    var kept: KeptValues { selector.kept }

    func next() throws -> SelectedRecords? {
        if let members = listMembers.take() { return members }
        let records = try selector.nextRecords()
        listMembers = records?.listMembers
        return records
    }
}
