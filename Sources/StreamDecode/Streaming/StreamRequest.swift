/// Which records a stream hands over, whatever its source.
struct StreamRequest<Record> {
    /// Decodes one record, or throws `DroppedRecord`.
    typealias Read = (Node) throws -> Record

    var framing: Framing = .document
    let target: PathSelector.Target
    var path: JSONPath = .root
    var keeping: [JSONPath] = []
    let read: Read

    var call: FilePart.Call {
        if framing != .document { return framing == .lines ? .lines : .values }
        return target == .matches ? .matches : target == .object ? .entries : .elements
    }

    func validate() throws {
        for path in [path] + keeping { try path.validate() }
    }
}

extension StreamRequest where Record: Decodable {
    static func elements(at path: JSONPath, keeping: [JSONPath]) -> StreamRequest {
        StreamRequest(
            target: .array, path: path, keeping: keeping, read: TypeDecoders.shared.decoder(for: Record.self).record)
    }

    static func matches(at path: JSONPath, keeping: [JSONPath]) -> StreamRequest {
        StreamRequest(
            target: .matches, path: path, keeping: keeping, read: TypeDecoders.shared.decoder(for: Record.self).record)
    }

    /// The top-level values, or what `path` matches in each.
    static func topLevel(_ framing: Framing, at path: JSONPath = .root) -> StreamRequest {
        StreamRequest(
            framing: framing, target: path.isRoot ? .topLevel : .matches, path: path,
            read: TypeDecoders.shared.decoder(for: Record.self).record)
    }
}

extension StreamRequest {
    static func entries<Value: Decodable>(at path: JSONPath, keeping: [JSONPath]) -> StreamRequest
    where Record == Entry<Value> {
        let decoder = TypeDecoders.shared.decoder(for: Value.self)
        return StreamRequest(target: .object, path: path, keeping: keeping) { node in
            // A misfit is `[]` here, and has no key.
            if node.facts.contains(.isMisshapen) { throw node.droppingEmptyTable() }
            guard let key = try decoder.key(of: node, { key, _ in key }) else { throw DroppedRecord() }
            return Entry(key: key, value: try decoder.record(node))
        }
    }
}
