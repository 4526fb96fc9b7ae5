/// Writes a model whose keys the macro has checked. None can come twice, so it needs no level, and they are not kept.
final class PlainKeysEncoder<Model: ReversibleMappable>: MappableEncoder<Model> {
    override func write(_ model: Model, to session: EncodingSession) throws {
        guard takesPlainKeys(session) else { return try super.write(model, to: session) }
        var map = MapWriter(plain: session)
        try write(model, to: &map)
    }

    override func write(elements: [Model], to session: EncodingSession) throws {
        guard takesPlainKeys(session) else { return try super.write(elements: elements, to: session) }
        var map = MapWriter(plain: session)
        @inline(__always) func each(_ model: Model) throws { try write(model, to: &map) }
        try session.write(elements, each: each)
    }

    @inline(__always)
    private func takesPlainKeys(_ session: EncodingSession) -> Bool {
        session.keyMode.isDirect && !hasKeyRules && !session.sortsKeys && !session.tokens.isPretty
    }

    @inline(__always)
    private func write(_ model: Model, to map: inout MapWriter) throws {
        try map.session.checkStack()
        map.session.trail.steps.append(.type(reference))
        defer { map.session.trail.steps.removeLast() }
        try map.session.open(.object)
        try model.write(to: &map)
        try map.session.tokens.close(.object)
    }
}
