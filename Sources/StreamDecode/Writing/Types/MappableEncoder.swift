/// Goes straight to `write(to:)`, with no `Encoder` in between.
final class MappableEncoder<Model: ReversibleMappable>: TypeEncoder<Model> {
    override func write(_ model: Model, to session: EncodingSession) throws {
        try writeModel(to: session) { try MapWriter.write(model, to: $0) }
    }

    override func write(_ model: Model, into slot: Slot) throws {
        try writeModel(into: slot) { try MapWriter.write(model, to: $0) }
    }
}
