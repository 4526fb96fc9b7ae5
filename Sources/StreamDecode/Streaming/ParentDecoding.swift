/// Decodes the parents of a stream's records, on the thread that reads.
final class ParentDecoding {
    private let reads: [Selection.ReadParent]
    /// Apart from that of the records, since in a parallel stream the parents are ahead of them.
    private var session: Session

    init(_ reads: [Selection.ReadParent], session: Session) {
        (self.reads, self.session) = (reads, session)
    }

    /// Decodes those that no earlier records have needed, from the outside in and as far as none is dropped.
    func decodeParents(of records: inout SelectedRecords) throws {
        guard !records.holdsNoRecord else { return records.parents = records.parents.map { _ in nil } }
        guard records.parents.contains(where: { $0?.run != nil }) else { return }
        for parent in records.parents.compactMap({ $0 }).sorted(by: {
            $0.location.components.count < $1.location.components.count
        }) {
            records.repairs += try decode(parent)
            Session.renewIfShared(&session)
            if parent.model == nil { return }
        }
    }

    /// Apart, so that its own references to the session are gone when it returns.
    @inline(never)
    private func decode(_ parent: FoundParent) throws -> [Repair] {
        guard let run = parent.run.take() else { return [] }
        (session.document, session.heldRepairs) = (run.large?.document, [])
        defer { (session.document, session.heldRepairs) = (nil, nil) }
        let node = Node(rootOf: RunContext(run, place: .value(parent.location), session: session))
        let model = Result { try session.checkingFinalError { try node.diagnosing { try reads[parent.number](node) } } }
        // An error in the input is thrown even if the model caught it.
        try session.document?.checkUnchanged()
        parent.model = try model.get()
        return session.heldRepairs ?? []
    }
}

extension TypeDecoder {
    /// Nil if the parent is dropped, as an element may be. Its records then go with it.
    final func parent(_ node: Node) throws -> AnyBox? {
        guard !node.location.components.isEmpty else { return .holding(try read(node, as: .bare)) }
        var model: AnyBox?
        try read(element: node) { model = .holding($0) }
        return model
    }
}
