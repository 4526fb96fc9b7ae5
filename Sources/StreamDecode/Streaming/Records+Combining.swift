extension Records {
    /// The records of several selections in the file's order, in one pass.
    ///
    ///     enum Item { case node(Node), edge(Edge) }
    ///     let items = Records.merged(
    ///         .elements(Node.self, at: "nodes").map(Item.node), .elements(Edge.self, at: "edges").map(Item.edge))
    ///
    /// They must all be of one document, all `lines` or all `values`, and none may lie inside another's records. The call
    /// that reads them throws a ``JSONPathError`` otherwise. One that matches nothing is an error at the end.
    public static func merged(_ first: Records, _ others: Records...) -> Records {
        Records(merging: first, others)
    }

    /// The same as the other `merged(_:_:)`, for the start of a chain with a leading dot.
    @_disfavoredOverload
    public static func merged<Record>(_ first: Records<Record>, _ others: Records<Record>...) -> Records<Record> {
        Records<Record>(merging: first, others)
    }

    /// Each record with the object around it, wherever the keys of that stand.
    ///
    /// A parent is decoded once, without the member that leads to the records, and only if it has any. One of more than
    /// 256 KB is read twice, so its first record comes only once its end has arrived.
    ///
    /// - Parameters:
    ///   - type: The parent's model.
    ///   - path: The records' path up to just before one of its keys. Without it, the last key.
    public func withParent<Parent: Decodable & Sendable>(_ type: Parent.Type, at path: JSONPath? = nil) -> Records<
        (parent: Parent, record: Element)
    > {
        withParent(type, at: path, mayLeaveThread: mayLeaveThread)
    }

    /// The same for a parent that threads cannot share. A parallel stream builds its records on the caller's thread.
    public func withParent<Parent: Decodable>(_ type: Parent.Type, at path: JSONPath? = nil) -> Records<
        (parent: Parent, record: Element)
    > {
        withParent(type, at: path, mayLeaveThread: false)
    }

    private init(merging first: Records, _ others: [Records]) {
        var selection = first.selection
        selection.isMerged = true
        for other in others { selection.merge(other.selection) }
        let all = [first] + others
        self.init(selection: selection, mayLeaveThread: all.allSatisfy(\.mayLeaveThread)) { decoder in
            all.flatMap { $0.makeReads(decoder) }
        }
    }

    private func withParent<Parent: Decodable>(_ type: Parent.Type, at path: JSONPath?, mayLeaveThread: Bool)
        -> Records<(parent: Parent, record: Element)>
    {
        var selection = selection
        let slots = selection.paths.map(\.parents.count)
        selection.addParent(at: path, read: TypeDecoders.shared.decoder(for: type).parent)
        return .init(selection: selection, mayLeaveThread: mayLeaveThread) { [makeReads] decoder in
            zip(makeReads(decoder), slots).map { read, slot in
                { node in
                    let found = node.context.parents[slot]
                    if let model = found?.model { return (model.value(as: type), try read(node)) }
                    // What stands above any parent is no record, and reading it reports that.
                    if found == nil { _ = try read(node) }
                    throw DroppedRecord()
                }
            }
        }
    }
}
