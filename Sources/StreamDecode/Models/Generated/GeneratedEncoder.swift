/// Writes a `@Mappable` model by a `_DirectWriter` wherever it can, and otherwise by `write(to:)`.
final class GeneratedEncoder<Model: _GeneratedModel & ReversibleMappable>: MappableEncoder<Model> {
    private typealias Place = _DirectWriter.Place

    override func write(_ model: Model, to session: EncodingSession) throws {
        guard session.takesDirectWriter, !plan.mayBeSubclassed || hasSafeClass(model),
            !plan.needsCheck || !model._clashes(with: _SharedKeys(of: plan)),
            try writeDirectly(model, to: session)
        else { return try super.write(model, to: session) }
    }

    override func write(elements: [Model], to session: EncodingSession) throws {
        guard isAlwaysMembers, session.takesDirectWriter, !elements.isEmpty else {
            return try super.write(elements: elements, to: session)
        }
        @inline(__always) func writeAll(_ models: ElementsInPlace<Model>) throws { try write(models, to: session) }
        try elements.inPlace(writeAll)
    }

    override func clashes(_ model: Model, with keys: _SharedKeys) -> Bool { model._clashes(with: keys) }

    override func write(membersOf model: Model, to writer: inout _DirectWriter) throws {
        writer.session.with { $0.trail.steps.append(.type(reference)) }
        _ = try model._write(to: &writer)
        writer.session.with { $0.trail.steps.removeLast() }
    }

    /// Returns false if the model refuses. The session has then taken nothing that the writer has put.
    @inline(__always)
    private func writeDirectly(_ model: Model, to session: EncodingSession) throws -> Bool {
        let (outer, isObject) = (Place(session), plan.form != .wholeValue)
        defer { outer.restore(session) }
        var writer = _DirectWriter(session)
        try writer.reserve()
        if isObject { writer.begin(reference, isArray: false) } else { session.trail.steps.append(.type(reference)) }
        guard try model._write(to: &writer) else { return false }
        if isObject { try writer.close(.object) }
        writer.finish()
        return true
    }

    @inline(never)
    private func write(_ models: ElementsInPlace<Model>, to session: EncodingSession) throws {
        let outer = Place(session)
        defer { outer.restore(session) }
        var writer = _DirectWriter(session)
        try writer.reserve()
        writer.begin(reference, isArray: true)
        try writer.write(objects: models)
        try writer.leave(to: outer, isArray: true)
        writer.finish()
    }

    @inline(never)
    private func hasSafeClass(_ model: Model) -> Bool { DirectPlan.of(type(of: model)).with { $0.form == .members } }
}

extension EncodingSession {
    /// Near the greatest depth and the end of the stack the general way takes over, so that only it has errors for them.
    var hasRoomForDirectModel: Bool {
        @inline(__always) get { tokens.depth < Self.maxDepth &- _Outline.maxDirectDepth && stackLimit.room >= 0 }
    }

    fileprivate var takesDirectWriter: Bool {
        @inline(__always) get { keyMode.isDirect && !sortsKeys && !tokens.isPretty && hasRoomForDirectModel }
    }
}
