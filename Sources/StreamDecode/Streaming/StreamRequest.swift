/// Which records a stream hands over, whatever its source.
struct StreamRequest<Record> {
    /// Decodes one record, or returns nil for one that is dropped.
    typealias Read = (Node) throws -> Record?

    var framing: Framing = .document
    let target: PathSelector.Target
    var path: JSONPath = .root
    var keeping: [JSONPath] = []
    let read: Read
}

extension StreamRequest where Record: Decodable {
    static func elements(at path: JSONPath, keeping: [JSONPath]) -> StreamRequest {
        StreamRequest(target: .array, path: path, keeping: keeping, read: Plans.plan(for: Record.self).record)
    }

    static func topLevel(_ framing: Framing) -> StreamRequest {
        StreamRequest(framing: framing, target: .topLevel, read: Plans.plan(for: Record.self).record)
    }
}

extension StreamRequest {
    static func entries<Value: Decodable>(at path: JSONPath, keeping: [JSONPath]) -> StreamRequest
    where Record == Entry<Value> {
        let plan = Plans.plan(for: Value.self)
        return StreamRequest(target: .object, path: path, keeping: keeping) { node in
            guard let key = try node.dataKey(expected: plan, { key, _ in key }) else { return nil }
            return try plan.record(node).map { Entry(key: key, value: $0) }
        }
    }
}

extension Plan {
    fileprivate final func record(_ node: Node) throws -> Value? {
        guard node.kind != .brokenLine else {
            node.report(
                .skipped, expected: name, action: "dropped", after: node.scope.run.brokenLines[node.event.offset])
            return nil
        }
        do {
            return try read(node)
        } catch {
            return try recover(element: node, from: error)
        }
    }
}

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

/// Steps through a run of records.
struct RecordCursor {
    private let first: Node
    private let keyEvents: Int
    private var index: Int
    private var remaining: Int

    init(_ records: RunSource.Records, session: Session) {
        self.first = Node(rootOf: Scope(records.run, place: .inside(records.location), session: session))
        self.keyEvents = records.run.hasKeys ? 1 : 0
        self.index = first.index
        self.remaining = records.run.count
    }

    mutating func next() -> Node? {
        guard remaining > 0 else { return nil }
        let node = first.at(index)
        index += Int(node.event.span) + keyEvents
        remaining -= 1
        return node
    }
}
