/// Decodes an array, set or dictionary. Subclasses say which other shapes stand for one.
class CollectionDecoder<Value: Decodable>: TypeDecoder<Value> {
    /// The collection that a container of the other kind stands for: an object for an array, or the reverse.
    func read(otherContainer node: Node) throws -> Value? { nil }

    /// The collection whose one element is this value.
    func wrapping(lone node: Node) throws -> Value? { nil }

    /// What `read` makes of a value that is not a container of the right kind: the JSON in it, if it is a string.
    final func read(_ node: Node, inPlaceOf container: Event.Kind) throws -> Value {
        if let value = try EmbeddedJSON.read(node, by: self, with: read(_:)) { return value }
        throw node.mismatch(container)
    }

    override final func reshape(_ node: Node, as role: WantedValue.Role) throws -> Value? {
        if let value = try super.reshape(node, as: role) { return value }
        guard role != .bare else { return nil }
        let (session, mayBeLone) = (node.session, role == .property)
        func collection(from node: Node) throws -> Value? {
            try session.trying { try read(otherContainer: node) }
                ?? session.trying { mayBeLone ? try wrapping(lone: node) : nil }
        }
        guard let embedded = try EmbeddedJSON.value(in: node) else { return try collection(from: node) }
        // For a list of strings, a string that happens to hold JSON is the element as it stands.
        if mayBeLone, let value = try session.trying({ try wrapping(lone: node.strict) }) { return value }
        return try session.trying {
            node.report(.embeddedJSON, expected: name, action: EmbeddedJSON.action)
            return try collection(from: embedded)
        }
    }
}
