/// Decodes the parents of a stream's records, on the thread that reads.
final class ParentDecoding {
    private let reads: [Selection.ReadParent]
    /// Apart from that of the records, since in a parallel stream the parents are ahead of them.
    private var session: Session

    init(_ reads: [Selection.ReadParent], session: Session) {
        (self.reads, self.session) = (reads, session)
    }

    /// Decodes those that no earlier records have needed.
    func decodeParents(of records: inout SelectedRecords) throws {
        for case let parent? in records.parents where parent.run != nil {
            records.repairs += try decode(parent)
            Session.renewIfShared(&session)
        }
    }

    /// Apart, so that its own references to the session are gone when it returns.
    @inline(never)
    private func decode(_ parent: FoundParent) throws -> [Repair] {
        guard let run = parent.run.take() else { return [] }
        (session.document, session.heldRepairs) = (run.large?.document, [])
        defer { (session.document, session.heldRepairs) = (nil, nil) }
        let node = Node(rootOf: RunContext(run, place: .value(parent.location), session: session))
        let model = Result { try session.checkingLimits { try node.diagnosing { try reads[parent.number](node) } } }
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
