/// Which records a stream hands over, whatever its source.
struct StreamRequest<Record> {
    /// Decodes one record, or throws `DroppedRecord`.
    typealias Read = (Node) throws -> Record

    var framing: Framing = .document
    let target: PathSelector.Target
    var path: JSONPath = .root
    var keeping: [JSONPath] = []
    let read: Read

    func validate() throws {
        for path in [path] + keeping { try path.validate() }
    }
}

extension StreamRequest where Record: Decodable {
    static func elements(at path: JSONPath, keeping: [JSONPath]) -> StreamRequest {
        StreamRequest(target: .array, path: path, keeping: keeping, read: Plans.shared.plan(for: Record.self).record)
    }

    static func topLevel(_ framing: Framing) -> StreamRequest {
        StreamRequest(framing: framing, target: .topLevel, read: Plans.shared.plan(for: Record.self).record)
    }
}

extension StreamRequest {
    static func entries<Value: Decodable>(at path: JSONPath, keeping: [JSONPath]) -> StreamRequest
    where Record == Entry<Value> {
        let plan = Plans.shared.plan(for: Value.self)
        return StreamRequest(target: .object, path: path, keeping: keeping) { node in
            guard let key = try node.dataKey(expected: plan, { key, _ in key }) else { throw DroppedRecord() }
            return Entry(key: key, value: try plan.record(node))
        }
    }
}

extension Plan {
    fileprivate final func record(_ node: Node) throws -> Value {
        guard node.kind != .brokenLine else { throw drop(brokenLine: node) }
        do {
            let value = try read(node)
            try node.session.throwWhatStands()
            return value
        } catch {
            return try recover(record: node, from: error)
        }
    }

    @inline(never)
    private func drop(brokenLine node: Node) -> DroppedRecord {
        node.report(.skipped, expected: name, action: "dropped", after: node.scope.run.brokenLines[node.event.offset])
        return DroppedRecord()
    }

    @inline(never)
    private func recover(record node: Node, from error: any Error) throws -> Value {
        try node.session.throwWhatStands()
        guard let value = try recover(element: node, from: error) else { throw DroppedRecord() }
        return value
    }
}
