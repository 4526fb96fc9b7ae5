/// Writes the name of a case as one token.
final class NamedCaseEncoder<Model: _GeneratedModel & ReversibleMappable>: MappableEncoder<Model> {
    override func write(_ model: Model, to session: EncodingSession) throws {
        guard session.relay == nil, let name = model._name else { return try super.write(model, to: session) }
        try session.tokens.write(name)
    }
}
