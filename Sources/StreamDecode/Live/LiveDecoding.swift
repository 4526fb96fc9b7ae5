/// Builds the snapshots of a document that is still arriving, and at last its model.
final class LiveDecoding<Model: Decodable> {
    let document: GrowingDocument
    private let decoder: StreamDecoder
    private let input: TextInput
    private let built: BuiltValues = BuiltValues()
    private var session: Session

    private let reported: Locked<Set<RepairIdentity>> = Locked([])

    init(_ decoder: StreamDecoder, input: PushedInput) throws {
        try decoder.validate()
        var live = decoder.withoutThreads
        live.onRepair = decoder.onRepair.map { [reported] listener in
            { @Sendable repair in
                if reported.withLock({ $0.insert(RepairIdentity(repair)).inserted }) { listener(repair) }
            }
        }
        let options = live.readingOptions
        (self.decoder, self.input) = (decoder, TextInput(input, options: options))
        self.document = GrowingDocument(input: self.input, options: options)
        self.session = live.makeSession(decoders: .forSnapshots, options: options)
    }

    func snapshot() throws -> Model? {
        if let bracket = input.loneBracket { return try snapshot(ofBracket: bracket) }
        built.removeOpenChildren()
        defer { Session.renewIfShared(&session) }
        return try releasingTemporaries { try document.withView(read) }
    }

    /// The model of the whole document, built afresh.
    func finish() throws -> Model {
        var decoder = decoder
        let earlier = Locked(reported.withLock { $0 })
        decoder.onRepair = decoder.onRepair.map { [reported] listener in
            { @Sendable repair in
                let identity = RepairIdentity(repair)
                reported.withLock { _ = $0.insert(identity) }
                if earlier.withLock({ $0.remove(identity) }) == nil { listener(repair) }
            }
        }
        return try Node(rootOf: document.window, session: decoder.makeSession(options: session.options))
            .decodeDocument { try $0.decode(Model.self, as: .bare) }
    }

    private func read(_ view: GrowingDocument.View) throws -> Model? {
        let root = Node(rootOf: view.window, session: session).adding(.isLive)
        root.context.live = Snapshot(view, built: built)
        session.isProvisional = root.isOpen
        // A model may have stored its decoder, and be among the values that are kept.
        defer { (root.context.live, session.isProvisional) = (nil, false) }
        do {
            return try built.lend(to: root.context, openCount: view.openContainers.count) {
                try (root.isOpen ? root.unfinished : root).decodeDocument { try $0.decode(Model.self, as: .bare) }
            }
        } catch is NotArrived {
            return nil
        }
    }

    /// The first byte is parsed only once the second has shown its encoding, but it is often a delta by itself.
    private func snapshot(ofBracket bracket: UInt8) throws -> Model? {
        var (decoder, input) = (decoder, PushedInput())
        decoder.onProgress = nil
        let opening = try LiveDecoding(decoder, input: input)
        input.push([bracket, UInt8(ascii: " ")])
        try opening.document.readAvailable()
        return try opening.snapshot()
    }
}

/// A repair without its wording, which may depend on how much had arrived.
private struct RepairIdentity: Hashable {
    let kind: Repair.Kind
    let path: JSONPath
    let byteOffset: Int?
    let expected: String

    init(_ repair: Repair) {
        (kind, path, byteOffset, expected) = (repair.kind, repair.path.abbreviated, repair.byteOffset, repair.expected)
    }
}

/// Hands over a snapshot for each chunk that adds to the document, and at last the finished model.
final class SnapshotPump<Model: Decodable>: Pump<Model> {
    /// Nil once the finished model has been handed over.
    private var decoding: LiveDecoding<Model>?
    private var shownRevision: Int = 0

    init(_ decoder: StreamDecoder, input: PushedInput) throws {
        self.decoding = try LiveDecoding(decoder, input: input)
    }

    override func produce() throws -> Model? {
        guard let document = decoding?.document else { return nil }
        let reading = Result { try document.readAvailable() }
        if document.hasEnded, case .success = reading { return try decoding.take()?.finish() }
        // What came before a fault is shown before that is thrown.
        if document.revision > shownRevision {
            shownRevision = document.revision
            if let snapshot = try decoding?.snapshot() { return snapshot }
        }
        try reading.get()
        throw NeedsInput()
    }
}
