extension TypeDecoder {
    /// Decodes one record of a stream, or throws `DroppedRecord`.
    final func record(_ node: Node) throws -> Value {
        do { return try node.diagnosing { try read(record: node) } } catch {
            throw dropping(node, ifRefusedWith: error)
        }
    }

    /// The audit of a record's keys comes after all recovery.
    @inline(never)
    private func dropping(_ node: Node, ifRefusedWith error: any Error) -> any Error {
        guard let audit = node.session.audit, audit.hasRefused else { return error }
        audit.hasRefused = false
        guard node.leniency.contains(.skipsElements) else { return error }
        node.report(.skipped, expected: name, action: "dropped", after: error)
        return DroppedRecord()
    }

    @inline(__always)
    private func read(record node: Node) throws -> Value {
        guard node.kind != .brokenLine, !node.event.sharesLine, node.context.oddity == nil else {
            return try unusualRecord(node)
        }
        do {
            let value = try read(node)
            try node.session.throwFinalError()
            return value
        } catch {
            return try recover(record: node, from: error)
        }
    }

    /// Like `read`, for a member of an object.
    final func entry(_ node: Node) throws -> Entry<Value> {
        if node.context.oddity?.role.isMisfit == true { throw droppingEmptyTable(node) }
        guard let key = try key(of: node, in: nil, { key, _ in key }) else { throw DroppedRecord() }
        return Entry(key: key, value: try record(node))
    }

    /// For the `[]` that PHP writes where the stream's path wants an object. It has no records.
    private func droppingEmptyTable(_ node: Node) -> DroppedRecord {
        node.reportReading(as: .object, expected: "object")
        return DroppedRecord()
    }

    private func dropping(stray node: Node) -> DroppedRecord {
        node.report(.skipped, expected: "Array<\(name)>", action: "dropped")
        return DroppedRecord()
    }

    private func dropping(brokenLine node: Node) -> DroppedRecord {
        if node.session.hasListener { node.report(.skipped, expected: name, action: "dropped", after: node.lineError) }
        return DroppedRecord()
    }

    private func unusualRecord(_ node: Node) throws -> Value {
        guard node.kind != .brokenLine else {
            guard node.session.options.brokenLines != .handedOver else { return try read(node) }
            throw dropping(brokenLine: node)
        }
        let (role, sharesLine) = node.context.oddity ?? (.records, false)
        if role == .stray { throw dropping(stray: node) }
        if node.event.sharesLine || sharesLine {
            node.report(.converted, expected: name, action: "read apart from the rest of its line")
        }
        if role.isMisfit, node.kind == .array { throw droppingEmptyTable(node) }
        if role.isMisfit, try node.isIndexedObject() {
            // Its members come next.
            node.reportReading(as: .array, expected: "Array<\(name)>")
            throw DroppedRecord()
        }
        let value: Value?
        do {
            value = try node.session.checkingFinalError {
                try role.isMisfit
                    ? lone(node) : role == .listMembers ? read(listMember: node) : read(node) as Value
            }
        } catch {
            return try recover(record: node, from: error)
        }
        if let value { return value }
        if role == .optionalMisfit { throw dropping(stray: node) }
        throw PathMiss.holdsNoRecords(node.kind, wanting: .array, node.location)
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
        let value = try node.session.checkingFinalError { try resolve(WantedValue(node, as: .element, failure: error)) }
        guard let value else { throw DroppedRecord() }
        return value
    }
}
