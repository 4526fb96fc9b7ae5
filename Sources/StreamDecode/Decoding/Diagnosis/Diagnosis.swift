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
