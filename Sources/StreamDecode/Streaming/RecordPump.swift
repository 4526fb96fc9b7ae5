/// Decodes records on the caller's thread, as they are asked for.
final class RecordPump<Record>: Pump {
    private let session: Session
    private let read: StreamRequest<Record>.Read
    private let keeping: [JSONPath]
    /// Nil once the stream has ended or failed, which releases its file and thread.
    private var source: RunSource?
    @exclusivity(unchecked) private var cursor: RecordCursor?
    private var failure: (any Error)?
    /// The kept values as they stood at the end of the last record that was handed over.
    private var visibleKept: [KeptValues.Match?]

    init(_ decoder: StreamDecoder, _ request: StreamRequest<Record>, source: () throws -> any ByteInput) throws {
        try decoder.validate()
        self.session = decoder.makeSession()
        self.read = request.read
        self.keeping = request.keeping
        self.source = try RunSource(request, source: source, options: session.options)
        self.visibleKept = keeping.map { _ in nil }
    }

    func next() throws -> Record? {
        do {
            while true {
                while let node = cursor?.next() {
                    guard let record = try read(node) else { continue }
                    if !keeping.isEmpty, let source { visibleKept = source.kept.current }
                    return record
                }
                // Letting go of the window lets the reader reuse it.
                cursor = nil
                if let failure { throw failure }
                guard let records = try source?.next() else { break }
                cursor = RecordCursor(records, session: session)
            }
        } catch  where !(error is NeedsInput) {
            (failure, source, cursor) = (error, nil, nil)
            throw error
        }
        if let finished = source.take() { visibleKept = finished.kept.latest }
        return nil
    }

    func kept<Value: Decodable>(_ type: Value.Type, at path: JSONPath) throws -> Value? {
        try path.validate()
        guard let index = keeping.firstIndex(of: path) else { throw JSONPathError(notKept: path) }
        guard let match = visibleKept[index] else { return nil }
        let node = Node(rootOf: Scope(match.run, place: .value(match.location), session: session))
        return node.kind == .null ? try? node.decode(type) : try node.decode(type)
    }
}
