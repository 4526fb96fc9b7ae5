/// The runs of records in a source.
final class RunSource {
    let selector: PathSelector
    private let parents: ParentDecoding?
    /// Those of an object such as `{"0": …}` that was found in place of an array. They come right after it.
    private var listMembers: SelectedRecords?

    /// - Parameter session: Has the settings for the parents.
    init(_ selection: Selection, source: OpenedSource, session: Session) throws {
        self.selector = PathSelector(
            reader: EventReader(
                input: source.input, framing: selection.framing, part: source.part, options: session.options),
            paths: selection.paths, keeping: selection.keeping, isIndexed: selection.call.isIndexed,
            rereading: selection.holdsParentsWhole || selection.parentReads.isEmpty ? nil : source.input)
        self.parents =
            selection.parentReads.isEmpty ? nil : ParentDecoding(selection.parentReads, session: session.fresh())
        guard let part = source.part, !selector.resume(at: part.start) else { return }
        throw JSONIOError(.badPart, "The part is damaged: its path does not lead to its start.")
    }

    init(lines reader: EventReader) {
        self.selector = PathSelector(reader: reader, paths: [RecordPath(target: .topLevel, path: .root)])
        self.parents = nil
    }

    /// It is another one inside a large parent.
    var reader: EventReader { selector.readers.current }
    var kept: KeptValues { selector.kept }

    func next() throws -> SelectedRecords? {
        if let members = listMembers.take() { return members }
        guard var records = try selector.nextRecords() else { return nil }
        try parents?.decodeParents(of: &records)
        listMembers = records.listMembers
        return records
    }
}
