extension TypeDecoder {
    /// Decodes one record of a stream, or throws `DroppedRecord`.
    final func record(_ node: Node) throws -> Value {
        guard node.kind != .brokenLine, node.facts.isDisjoint(with: [.isMisshapen, .isInsideList]) else {
            return try unusualRecord(node)
        }
        do {
            let value = try read(node)
            try node.session.throwIfLimitPassed()
            return value
        } catch {
            return try recover(record: node, from: error)
        }
    }

    /// The same for a member of an object.
    final func entry(_ node: Node) throws -> Entry<Value> {
        if node.facts.contains(.isMisshapen) { throw droppingEmptyTable(node) }
        guard let key = try key(of: node, { key, _ in key }) else { throw DroppedRecord() }
        return Entry(key: key, value: try record(node))
    }

    /// For the `[]` that PHP writes where the stream's path wants an object. It has no records.
    private func droppingEmptyTable(_ node: Node) -> DroppedRecord {
        node.reportReading(as: .object, expected: "object")
        return DroppedRecord()
    }

    private func unusualRecord(_ node: Node) throws -> Value {
        guard node.kind != .brokenLine else {
            node.report(
                .skipped, expected: name, action: "dropped", after: node.context.run.brokenLines[node.event.offset])
            throw DroppedRecord()
        }
        let isMisshapen = node.facts.contains(.isMisshapen)
        if isMisshapen, node.kind == .array { throw droppingEmptyTable(node) }
        if isMisshapen, try node.isIndexedObject() {
            // Its members come next.
            node.reportReading(as: .array, expected: "Array<\(name)>")
            throw DroppedRecord()
        }
        let value: Value?
        do {
            value = try node.session.checkingLimits { try isMisshapen ? lone(node) : read(listMember: node) }
        } catch {
            return try recover(record: node, from: error)
        }
        guard let value else { throw PathMiss.holdsNoRecords(node.kind, wanting: .array, node.location) }
        return value
    }

    /// The one record that stands in place of an array, or nil if the value is none. A scalar that fails is none either.
    private func lone(_ node: Node) throws -> Value? {
        func read() throws -> Value? {
            node.reportWrapping(expected: "Array<\(name)>")
            return try self.read(lone: node)
        }
        return try node.kind == .object ? node.session.attempt(ifSome: read) : node.session.trying(read)
    }

    private func recover(record node: Node, from error: any Error) throws -> Value {
        let value = try node.session.checkingLimits { try resolve(WantedValue(node, as: .element, failure: error)) }
        guard let value else { throw DroppedRecord() }
        return value
    }
}
