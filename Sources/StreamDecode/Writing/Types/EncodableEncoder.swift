/// Writes a model that has keys of its own to offer, or may write nothing at all.
class EncodableEncoder<Model: Encodable>: TypeEncoder<Model> {
    func encode(_ model: Model, to slot: Slot) throws { try model.encode(to: slot) }

    override func write(_ model: Model, into slot: Slot) throws {
        try slot.lend(to: .type(reference), refusingDuplicates: false) { try encode(model, to: $0) }
    }

    override func write(root model: Model, to session: EncodingSession) throws {
        try session.writeModel(of: reference) { slot in
            try encode(model, to: slot)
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
