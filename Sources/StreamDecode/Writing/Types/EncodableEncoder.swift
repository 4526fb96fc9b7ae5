/// Writes a model that has keys of its own to offer, or may write nothing at all.
class EncodableEncoder<Model: Encodable>: TypeEncoder<Model> {
    override func write(_ model: Model, into slot: Slot) throws {
        try slot.lend(to: .type(reference), refusingDuplicates: false) { try model.encode(to: $0) }
    }

    override func write(root model: Model, to session: EncodingSession) throws {
        try session.writeModel(of: reference) { slot in
            try model.encode(to: slot)
            try slot.checkWritten(asRoot: model)
        }
    }
}

extension Slot {
    /// Anywhere else a model that writes nothing is an empty object.
    func checkWritten<Model>(asRoot model: Model) throws {
        guard isLast(in: .blank), session.failure == nil else { return }
        throw session.refusal("Top-level \(Model.self) did not encode any values.", of: model)
    }
}
