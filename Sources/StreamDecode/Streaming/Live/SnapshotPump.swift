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
