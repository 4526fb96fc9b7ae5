/// The runs of records in a source.
final class RunSource {
    let reader: EventReader
    let selector: PathSelector
    /// Those of an object such as `{"0": …}` that was found in place of an array. They come right after it.
    private var listMembers: SelectedRecords?

    init(_ selection: Selection, source: OpenedSource, options: ReadingOptions) throws {
        self.reader = EventReader(input: source.input, framing: selection.framing, part: source.part, options: options)
        self.selector = PathSelector(
            reader: reader, target: selection.target, path: selection.path, keeping: selection.keeping,
            isIndexed: selection.call.isIndexed)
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
