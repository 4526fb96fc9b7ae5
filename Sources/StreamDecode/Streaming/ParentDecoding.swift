/// Decodes the parents of a stream's records, on the thread that reads.
final class ParentDecoding {
    private let reads: [Selection.ReadParent]
    /// The parents have a session of their own, since in a parallel stream the parents are ahead of them.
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

    /// It is a separate function, so that its own references to the session are gone when it returns.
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

/// Decodes the parents of `Families`, each just before its records.
struct FamilyCursor {
    private let read: Selection.ReadParent
    /// Stands for each of them in turn.
    private let parent: FoundParent
    private let first: Node
    private var rest: EventView.Siblings
    private var arrays: IndexingIterator<[Int?]>
    /// Whether a parent further out has been dropped, and these with it.
    private let isDropped: Bool

    /// Nil unless the records have families. It gives them their parent.
    init?(_ records: inout SelectedRecords, selection: Selection, session: Session) {
        guard let families = records.families else { return nil }
        let number = selection.paths[0].parents[families.slot].number
        self.read = selection.parentReads[number]
        self.parent = FoundParent(number: number, at: records.location)
        self.first = Node(rootOf: RunContext(families.parents, place: .inside(records.location), session: session))
        self.rest = families.parents.values
        self.arrays = families.arrays.makeIterator()
        self.isDropped = records.parents.contains { $0 != nil && $0?.model == nil }
        records.parents[families.slot] = parent
    }

    /// Decodes the next parent that has records, and returns the index of their array.
    mutating func nextArray() throws -> Int? {
        while !isDropped, let index = rest.next(), let array = arrays.next() {
            guard let array else { continue }
            let node = first.at(index)
            parent.model = try node.session.checkingFinalError { try node.diagnosing { try read(node) } }
            return array
        }
        return nil
    }
}

extension TypeDecoder {
    /// Nil if the parent is dropped, as an element may be. Its records then go with it.
    final func parent(_ node: Node) throws -> AnyBox? {
        guard !node.context.isWholeDocument else { return .holding(try read(node, as: .bare)) }
        var model: AnyBox?
        try read(element: node) { model = .holding($0) }
        return model
    }
}
