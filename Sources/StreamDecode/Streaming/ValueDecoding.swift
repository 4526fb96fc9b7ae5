/// One `decode` call: finds the value, builds the model, and checks what is left of the input.
final class ValueDecoding {
    let document: Document
    private let session: Session
    /// Nil at the root, and once the value has been found.
    private var selector: PathSelector?
    private let isRoot: Bool
    private var location: Location = Location()
    private var run: Run?

    init(_ decoder: StreamDecoder, source: JSONSource, path: JSONPath) throws {
        try decoder.validate()
        try path.validateSingle(advice: "Call matches(_:from:at:) to get them all.")
        var options = decoder.readingOptions
        self.document = Document(source: try source.open(&options), options: options)
        self.session = decoder.makeSession(options: options)
        self.isRoot = path.components.isEmpty
        self.selector =
            isRoot ? nil : PathSelector(reader: document.main, paths: [RecordPath(target: .value, path: path)])
        session.document = document
    }

    /// Reads all the input that the model could ask for. A call that throws `NeedsInput` can be repeated.
    func readAhead() throws {
        _ = try findValue()
        try readRest()
    }

    func decode<Value>(_ read: (Node) throws -> Value) throws -> Value {
        // A decoder that a model stores keeps the document, but must not keep a thread.
        defer { document.main.close() }
        let node = Node(rootOf: RunContext(try findValue(), place: .value(location), session: session))
        let result = Result { try node.diagnosing { try read(isRoot ? Self.asDocument(node) : node) } }
        // An error in the input is thrown in place of the model's, and even if the model caught it.
        try readRest()
        try document.checkUnchanged()
        try session.throwFinalError()
        return try result.get()
    }

    /// A root of the wrong shape is never repaired, and a string is the wrong shape for a container.
    static func asDocument(_ root: Node) -> Node { root.kind == .string ? root.without(.readsEmbeddedJSON) : root }

    private func findValue() throws -> Run {
        if let run { return run }
        let found = try document.guarding {
            if let selector {
                try selector.seekValue()
                location = selector.location
                self.selector = nil
            }
            guard try document.main.peek() != nil else { throw Document.changedError }
            return try document.takeRun(from: document.main, maxCount: 1)
        }
        run = found
        return found
    }

    private func readRest() throws {
        try document.guarding {
            try isRoot ? document.main.readToEnd() : document.main.leave(toDepth: location.components.count)
        }
        try document.checkArchive()
    }
}
