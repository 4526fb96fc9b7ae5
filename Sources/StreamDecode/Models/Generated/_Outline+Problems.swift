// A generated initialiser stops at its first error, so each property is read by itself to find the others.
extension _Outline {
    /// Returns false, and reads nothing, for a case whose payload has the enum's own value.
    func checkProperties(of model: AnyTypeDecoder, at outer: Node, by search: ProblemSearch) throws -> Bool {
        let node = try RunningModel.begin(model, at: outer)
        let result = Result { try checkProperties(at: node, by: search) }
        try RunningModel.end(in: node.session)
        return try result.get()
    }

    private func checkProperties(at node: Node, by search: ProblemSearch) throws -> Bool {
        let start = node.audit?.now ?? KeyAudit.Start()
        guard let map = try node.session.tolerating({ try Mapper(node) }) else { return false }
        var properties = properties
        // No one case of an untagged enum is the right one, so the value as a whole is the problem.
        guard choice != .shape, choice != .scalar else {
            node.audit?.forget(since: start, in: node.context)
            return true
        }
        if choice != nil {
            guard let chosen = try chosenCase(in: map), chosen.payload == nil, !chosen.values.isEmpty else {
                node.audit?.forget(since: start, in: node.context)
                return false
            }
            properties = chosen.values
        }
        for (number, property) in properties.enumerated() {
            let dates = property.dateStrategy.map { DateScope(at: node, $0, property: number) }
            defer { dates?.end(at: node) }
            let map = dates == nil ? map : Mapper(map.members.adding(.usesMapperDates))
            guard try !search.check(at: node, { try property.read(from: map) }), property.paths[0].isEmpty else {
                continue
            }
            // Nothing shows which keys a flattened model would have asked for, had it gone on.
            let parts = flattened.map { node.context.decoders.decoder(forAny: $0).outline }
            if parts.contains(where: { $0.types.isEmpty || $0.choice != nil }) { try node.askForAllKeys() }
        }
        return true
    }
}

extension _Outline.Property {
    /// As generated code does.
    fileprivate func read(from map: Mapper) throws {
        let (path, others) = (paths[0], Array(paths.dropFirst()))
        func read<Value: Decodable>(as type: Value.Type) throws {
            _ =
                try hasDefault
                ? map.given(at: path, or: others) as Value? : map.requiredUnlessOptional(at: path, or: others) as Value
        }
        if let constant { try map.check(constant, at: path, or: others) } else { try read(as: self.type) }
    }
}
