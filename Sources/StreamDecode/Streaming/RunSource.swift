/// The runs of records in a source.
final class RunSource {
    struct Records {
        var run: Run
        /// The container that they are in.
        let location: Location
    }

    let reader: EventReader
    private let selector: PathSelector

    init<Record>(_ request: StreamRequest<Record>, source: any ByteInput, options: ReadingOptions) {
        let input = TextInput(source, onProgress: options.onProgress)
        self.reader = EventReader(input: input, framing: request.framing, options: options)
        self.selector = PathSelector(
            reader: reader, target: request.target, path: request.path, keeping: request.keeping)
    }

    init(lines reader: EventReader) {
        self.reader = reader
        self.selector = PathSelector(reader: reader, target: .topLevel, path: .root)
    }

    var kept: KeptValues { selector.kept }

    func next() throws -> Records? {
        try selector.nextRecords().map { Records(run: $0, location: selector.location) }
    }
}
