/// Writes a `@Mappable` model by a `_DirectWriter` wherever it can, and otherwise by `write(to:)`.
final class GeneratedEncoder<Model: _GeneratedModel & ReversibleMappable>: MappableEncoder<Model> {
    private let ownPlan: DirectPlan = DirectPlan.of(Model.self).object
    private let isObject: Bool = DirectPlan.of(Model.self).with { $0.form != .wholeValue }
    private let mayBeSubclassed: Bool = DirectPlan.of(Model.self).with(\.mayBeSubclassed)

    override var plan: DirectPlan? { ownPlan }

    override func write(_ model: Model, to session: EncodingSession) throws {
        guard session.takesDirectWriter else { return try super.write(model, to: session) }
        try session.checkStack()
        let outer = enter(session)
        defer { leave(session, to: outer) }
        var writer = _DirectWriter(session)
        try write(model, to: &writer, inside: outer)
        writer.finish()
    }

    override func write(elements: [Model], to session: EncodingSession) throws {
        guard session.takesDirectWriter else { return try super.write(elements: elements, to: session) }
        try session.checkStack()
        @inline(__always) func writeAll() throws {
            let outer = enter(session)
            defer { leave(session, to: outer) }
            var writer = _DirectWriter(session)
            @inline(__always) func each(_ index: Int, _ model: Model) throws {
                session.trail.steps[outer.trailCount &- 1] = .index(index)
                try write(model, to: &writer, inside: outer)
            }
            try elements.forEachInPlace(each)
            writer.finish()
        }
        try session.writeContainer(.array, writeAll)
    }

    override func write(membersOf model: Model, to writer: inout _DirectWriter) throws {
        writer.session.with { $0.trail.steps.append(.type(reference)) }
        _ = try model._write(to: &writer)
        writer.session.with { $0.trail.steps.removeLast() }
    }

    /// Where the session stood before the model.
    private typealias Place = (trailCount: Int, depth: Int)

    /// An array needs this only once for all its elements.
    @inline(__always)
    private func enter(_ session: EncodingSession) -> Place {
        let outer = (session.trail.count, session.tokens.depth)
        session.trail.steps.append(.type(reference))
        session.tokens.depth &+= isObject ? 1 : 0
        return outer
    }

    @inline(__always)
    private func leave(_ session: EncodingSession, to outer: Place) {
        session.trail.steps.setCount(outer.trailCount)
        session.tokens.depth = outer.depth
    }

    @inline(__always)
    private func write(_ model: Model, to writer: inout _DirectWriter, inside outer: Place) throws {
        guard !mayBeSubclassed || hasSafeClass(model) else {
            return try write(general: model, to: &writer, inside: outer)
        }
        if isObject { try writer.open(.object) }
        guard try model._write(to: &writer) else {
            if isObject { writer.end.append(upTo: 0, revisable: 1) { $0.takeBack(1) } }
            return try write(general: model, to: &writer, inside: outer)
        }
        if isObject { try writer.close(.object) }
    }

    @inline(never)
    private func hasSafeClass(_ model: Model) -> Bool {
        DirectPlan.of(type(of: model)).with { $0.form == .members }
    }

    @inline(never)
    private func write(general model: Model, to writer: inout _DirectWriter, inside outer: Place) throws {
        try writer.handOver { session in
            leave(session, to: outer)
            defer { _ = enter(session) }
            try super.write(model, to: session)
        }
    }
}

extension EncodingSession {
    /// Near the greatest depth the general way takes over, so that only it need count the containers of a model.
    fileprivate var takesDirectWriter: Bool {
        @inline(__always) get {
            keyMode.isDirect && !sortsKeys && !tokens.isPretty
                && tokens.depth < Self.maxDepth &- _Outline.maxDirectDepth
        }
    }
}
