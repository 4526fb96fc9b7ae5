// Reads an element that stands in no array: `"a"` where `["a"]` belongs, or a member of `{"0": "a"}`.
extension TypeDecoder {
    /// Returns nil if that would invent an element: out of nothing, out of the `false` that PHP writes for nothing, or
    /// out of an object with none of the model's keys.
    final func read(lone node: Node) throws -> Value? {
        switch node.kind {
        case .true, .false: return try exactly(node)
        case .null, .array: return nil
        case .object:
            // Dropping members or filling in defaults would make a value out of any object.
            let unforgiving = node.without([.skipsElements, .defaults]).removing(.isMapped)
            return try KeyWatch.ifAnyKeyIsFound(in: unforgiving) { try read($0, as: .bare) }
        default:
            guard let embedded = try EmbeddedJSON.value(in: node) else {
                return node.event.length == 0 ? nil : try read(node)
            }
            if let value = try exactly(node) { return value }
            node.report(.embeddedJSON, expected: name, action: EmbeddedJSON.action)
            return try read(lone: embedded)
        }
    }

    /// Reads a member of an object whose keys are indices.
    final func read(listMember node: Node) throws -> Value {
        let object = try EmbeddedJSON.value(in: node) ?? node
        guard object.kind == .object, try !object.isEmptyContainer() else { return try read(node, as: .bare) }
        guard let value = try node.session.attempt(ifSome: { try read(lone: node) }) else {
            throw node.corrupted("The object has none of the keys of \(name).")
        }
        return value
    }

    private func exactly(_ node: Node) throws -> Value? {
        try node.session.tolerating { try read(node.strict) }
    }
}
