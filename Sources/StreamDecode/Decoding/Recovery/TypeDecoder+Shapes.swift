// The conversions between shapes. They come only after `read` has failed and the error has left the model, so clean
// data does not pay for them, and a model that probes with `try?` takes the same case as in strict mode.
extension TypeDecoder {
    /// What the conversions make of a value that `read` failed on.
    ///
    /// - Parameter mayBeLone: Whether it may be the one element of a collection, as only a property's value may.
    @inline(never)
    final func converted(misfit node: Node, mayBeLone: Bool) throws -> Value? {
        guard node.leniency.contains(.converts) else { return nil }
        if let value = try unwrapped(node) { return value }
        guard isCollection else { return nil }
        let session = node.session
        func collection(from node: Node) throws -> Value? {
            try session.trying { try reshaped(node) } ?? session.trying { mayBeLone ? try wrapping(lone: node) : nil }
        }
        guard let embedded = try node.unreportedEmbeddedJSON() else { return try collection(from: node) }
        if mayBeLone, let value = try session.trying({ try wrapping(lone: node.strict) }) {
            return value
        }
        return try session.trying {
            node.reportEmbeddedJSON(expected: name)
            return try collection(from: embedded)
        }
    }

    /// As `read`, but it also looks inside MongoDB's wrappers.
    final func readUnwrapping(_ node: Node) throws -> Value {
        do { return try read(node) } catch { return try unwrapped(node, refusedWith: error) }
    }

    @inline(never)
    final func unwrapped(_ node: Node, refusedWith error: any Error) throws -> Value {
        guard node.session.isRepairable(error), let value = try unwrapped(node) else { throw error }
        return value
    }

    /// Reads what stands in no array as an element, or returns nil if that would invent one: out of nothing, out of
    /// the `false` that PHP writes for nothing, or out of an object with none of the model's keys.
    final func read(unlisted node: Node) throws -> Value? {
        switch node.kind {
        case .true, .false: return try exactly(node)
        case .object:

            let keepingAll = node.without([.skipsElements, .defaults]).removing(.isMapped)
            return try KeyWatch.ifAnyKeyIsFound(in: keepingAll, by: readUnwrapping)
        case .null, .array: return nil
        default:
            guard let embedded = try node.unreportedEmbeddedJSON() else {
                return node.event.length == 0 ? nil : try read(node)
            }
            if let value = try exactly(node) { return value }
            node.reportEmbeddedJSON(expected: name)
            return try read(unlisted: embedded)
        }
    }

    /// Reads a member of an object whose keys are indices.
    final func read(listMember node: Node) throws -> Value {
        let object = try node.unreportedEmbeddedJSON() ?? node
        guard object.kind == .object, try !object.isEmptyContainer() else { return try readUnwrapping(node) }
        guard let value = try node.session.attempt(ifSome: { try read(unlisted: node) }) else {
            throw node.corrupted("The object has none of the keys of \(name).")
        }
        return value
    }

    private func exactly(_ node: Node) throws -> Value? {
        try node.session.tolerating { try read(node.strict) }
    }

    private func unwrapped(_ node: Node) throws -> Value? {
        guard node.kind == .object, node.leniency.contains(.converts), let scalar = try node.extendedJSONScalar(),
            let value = try node.session.tolerating({
                try node.session.attempt(keepsRepairs: false) { try read(scalar) }
            })
        else { return nil }
        node.report(.converted, expected: name, action: "read the value inside")
        return value
    }
}

extension Node {
    /// As `decode`, but it also looks inside MongoDB's wrappers.
    @inline(__always)
    func decodeUnwrapping<Value: Decodable>(_ type: Value.Type) throws -> Value {
        try context.decoders.with(type) { try $0.readUnwrapping(self) }
    }

    /// Decodes the value that a path has picked, whose shape may be converted unless it is the root.
    func decodeSelected<Value: Decodable>(_ type: Value.Type, isRoot: Bool) throws -> Value {
        guard !isRoot else { return try decodeUnwrapping(type) }
        do { return try decode(type) } catch  where session.isRepairable(error) {
            guard let value = try context.decoders.decoder(for: type).converted(misfit: self, mayBeLone: false) else {
                throw error
            }
            return value
        }
    }
}
