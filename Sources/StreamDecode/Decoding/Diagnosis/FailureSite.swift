/// The innermost value at which recovery gave up on an error.
///
/// A model may yet catch the error, so this is all that is kept. The line, the excerpt and the hint are worked out only
/// for an error that leaves the whole record or document.
struct FailureSite {
    let error: any Error
    /// The value, or for a key that is absent its object.
    let node: Node
    /// What the value was to be read as, if it is that value.
    let decoder: TypeCache.Reference<AnyTypeDecoder>?
    let role: WantedValue.Role

    /// Returns the error for a value that nothing makes up for.
    static func noting(_ wanted: WantedValue, by decoder: AnyTypeDecoder) -> any Error {
        let (error, node) = (wanted.error, wanted.value ?? wanted.owner)
        note(error, at: node, by: wanted.standsAtOwner ? nil : decoder, as: wanted.role)
        node.session.problemSearch?.note(error, of: wanted, by: decoder)
        return error
    }

    @inline(never)
    static func note(_ error: any Error, at node: Node, by decoder: AnyTypeDecoder?, as role: WantedValue.Role) {
        let session = node.session
        guard session.notesFailures else { return }
        if let known = session.failureSite, known.mayLie(in: node), error.repeats(known.error) { return }
        session.failureSite = FailureSite(
            error: error, node: node, decoder: decoder.map(TypeCache.Reference.init), role: role)
    }

    /// An equal error of a value elsewhere, which a model has caught, is not the one that is being passed on.
    private func mayLie(in outer: Node) -> Bool {
        guard node.context === outer.context, !outer.isLarge else { return node.byteOffset >= outer.byteOffset }
        return outer.context.events.range(ofValueAt: outer.index).contains(node.index)
    }
}

extension WantedValue {
    /// A key that is absent, and a value that blocks a path, stand where a property's object does.
    var standsAtOwner: Bool { role == .property && (value ?? owner).byteOffset == owner.byteOffset }
}

extension Node {
    /// Decodes this whole record or document, and gives a `DecodingError` its place.
    @inline(__always)
    func diagnosing<Value>(_ decode: () throws -> Value) throws -> Value {
        // A site leads back to the session, so none may be left in it, or be put there by a decoder that was stored.
        session.notesFailures = true
        do {
            let value = try decode()
            if facts.contains(.isInspected) { try session.audit?.finish(self) }
            session.notesFailures = false
            if session.failureSite != nil { session.failureSite = nil }
            return value
        } catch {
            throw diagnosed(error)
        }
    }

    @inline(never)
    private func diagnosed(_ error: any Error) -> any Error {
        FailureSite.note(error, at: self, by: nil, as: .bare)
        session.notesFailures = false
        session.audit?.reset()
        guard let site = session.failureSite.take(), session.isRepairable(error), let error = error as? DecodingError
        else { return error }
        return error.carrying(Diagnosis(from: site).diagnostic)
    }
}
