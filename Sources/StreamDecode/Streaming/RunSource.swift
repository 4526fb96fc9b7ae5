/// The runs of records in a source.
final class RunSource {
    struct Records {
        let run: Run
        /// The container that they are in.
        let location: Location
    }

    let reader: EventReader
    private let selector: PathSelector

    init<Record>(_ request: StreamRequest<Record>, source: () throws -> any ByteInput, options: ReadingOptions) throws {
        for path in [request.path] + request.keeping { try path.validate() }
        let input = TextInput(try source(), onProgress: options.onProgress)
        self.reader = EventReader(input: input, framing: request.framing, options: options)
        self.selector = PathSelector(
            reader: reader, target: request.target, path: request.path, keeping: request.keeping)
    }

    var kept: KeptValues { selector.kept }

    func next() throws -> Records? {
        try selector.nextRecords().map { Records(run: $0, location: selector.location) }
    }
}
