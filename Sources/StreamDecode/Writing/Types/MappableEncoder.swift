/// Goes straight to `write(to:)`, with no `Encoder` in between.
class MappableEncoder<Model: ReversibleMappable>: TypeEncoder<Model> {
    override func write(_ model: Model, to session: EncodingSession) throws {
        @inline(__always) func write(to slot: Slot) throws { try MapWriter.write(model, to: slot) }
        try session.writeModel(of: reference, write)
    }

    override func write(_ model: Model, into slot: Slot) throws {
        try slot.lend(to: .type(reference), refusingDuplicates: true) { try MapWriter.write(model, to: $0) }
    }
}
