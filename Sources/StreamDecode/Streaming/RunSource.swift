/// The runs of records in a source.
final class RunSource {
    let reader: EventReader
    private let selector: PathSelector
    /// They follow the misfit that they are in.
    private var listMembers: SelectedRecords?

    init<Record>(_ request: StreamRequest<Record>, source: any ByteInput, options: ReadingOptions) {
        let input = TextInput(source, options: options)
        self.reader = EventReader(input: input, framing: request.framing, options: options)
        self.selector = PathSelector(
            reader: reader, target: request.target, path: request.path, keeping: request.keeping)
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
