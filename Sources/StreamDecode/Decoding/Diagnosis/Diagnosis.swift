/// Finds the value that an error is about, and what would read it.
struct Diagnosis {
    private let error: any Error
    private var node: Node
    private var decoder: AnyTypeDecoder?
    private var role: WantedValue.Role
    /// The end of the error's path, where the document has no such value.
    private var unfoundKeys: ArraySlice<any CodingKey>

    /// The error of a scalar in a strict model, or one that the model makes, is about a value inside the site's.
    init(from site: FailureSite) {
        (self.error, self.node, self.decoder, self.role) = (site.error, site.node, site.decoder?.object, site.role)
        let lastWay = node.context.locator.lastWay
        self.unfoundKeys = ((error as? DecodingError)?.context?.codingPath ?? []).dropFirst(node.codingPath.count)
        while let key = unfoundKeys.first, let child = try? child(for: key, preferring: lastWay) {
            (role, node, decoder) = (node.kind == .object ? .property : .bare, child, nil)
            unfoundKeys.removeFirst()
        }
    }

    var diagnostic: JSONDiagnostic {
        let (window, offset) = node.origin
        let isFound = unfoundKeys.isEmpty
        return JSONDiagnostic(
            error, path: JSONPath(node.location.components + unfoundKeys.map(\.step)),
            at: node.session.options.isUsersText ? window.position(at: offset) : nil,
            found: isFound ? node.found : nil, hint: isFound ? hint : nil)
    }

    /// - Parameter lastWay: Of several members with one name, the one that the model got is among these.
    private func child(for key: any CodingKey, preferring lastWay: [Int]) throws -> Node? {
        guard node.kind.isContainer else { return nil }
        var (children, first) = (try ChildCursor(decoder?.entering(node) ?? node, bytesPerChild: 0), Node?.none)
        while let child = try children.next() {
            guard child.codingPath.last?.stringValue == key.stringValue else { continue }
            if node.isLarge || lastWay.contains(child.index) { return child }
            first = first ?? child
        }
        return first
    }

    // MARK: Hints

    private var hint: String? {
        if case .keyNotFound(let key, _) = error as? DecodingError {
            return NearMiss(for: key, in: node, allowingTypo: true)?.advice
        }
        guard node.kind != .null, role != .key, let decoder = decoder ?? scalarDecoder,
            !node.kind.isContainer || scalarDecoder != nil || decoder.readsDate
        else { return nil }
        if decoder.readsDate, let hint = dateHint(for: decoder) { return hint }
        let settings: [(LenientRules, String)] = [(.converts, ".coerceTypes"), (.usesDefaultCases, ".useDefaultCases")]
        let helpful = settings.first { rule, _ in
            !node.innerLeniency.contains(rule) && isRead(node.allowing(rule, furtherIn: true), by: decoder)
        }
        return helpful.map { "Add \($1) to leniency." }
    }

    /// Only for a scalar is a container tried again, so that no model is built for a hint.
    private var scalarDecoder: AnyTypeDecoder? {
        func decoder<Scalar: JSONScalar>(_ type: Scalar.Type) -> AnyTypeDecoder {
            node.context.decoders.decoder(for: type)
        }
        guard case .typeMismatch(let type as any JSONScalar.Type, _) = error as? DecodingError else { return nil }
        return decoder(type)
    }

    private func dateHint(for decoder: AnyTypeDecoder) -> String? {
        guard !node.facts.contains(.usesMapperDates) else { return nil }
        func reads(_ strategy: DateStrategy) -> Bool {
            var rules = node.session.rules
            rules.dateStrategy = strategy
            let session = Session(decoders: node.session.decoders, rules: rules, options: node.session.options)
            let context = RunContext(node.context.run, place: .value(node.location), session: session)
            return isRead(node.moved(to: context).at(node.index), by: decoder)
        }
        let orders = [DateStrategy.Order.dayFirst, .monthFirst].lazy.filter { reads(.automatic(order: $0)) }
        let names = reads(.automatic) ? [".automatic"] : orders.map { ".automatic(order: .\($0))" }
        return names.isEmpty ? nil : "Set dateDecodingStrategy to \(names.joined(separator: " or "))."
    }

    private func isRead(_ value: Node, by decoder: AnyTypeDecoder) -> Bool {
        (try? value.session.quietly { decoder.accepts(value, as: role) }) == true
    }
}

extension Node {
    /// The start of a scalar. A container is never quoted, since most of what it holds is not at fault.
    fileprivate var found: JSONDiagnostic.Found {
        guard kind.isContainer else { return .init(kind: kind.phrase, excerpt: kind == .null ? "null" : excerpt) }
        let isEmpty = !isLarge && event.length == 0
        return .init(kind: kind.phrase, excerpt: !isEmpty ? nil : kind == .array ? "[]" : "{}")
    }
}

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
