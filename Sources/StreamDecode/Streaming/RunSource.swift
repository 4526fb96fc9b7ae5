/// The runs of records in a source.
final class RunSource {
    let selector: PathSelector
    private let parents: ParentDecoding?
    /// Those of an object such as `{"0": …}` that was found in place of an array. They come right after it.
    private var listMembers: SelectedRecords?
    /// The keys so far of the object whose members are the records, if they must be unique.
    private var seenKeys: Set<String>?
    /// It waits for the records before it.
    private var repeatedKey: DecodingError?

    /// - Parameter session: Has the settings for the parents.
    init(_ selection: Selection, source: OpenedSource, session: Session) throws {
        self.selector = PathSelector(
            reader: EventReader(
                input: source.input, framing: selection.framing, part: source.part, options: session.options),
            paths: selection.paths, keeping: selection.keeping, isIndexed: selection.call.isIndexed,
            rereading: selection.holdsParentsWhole || selection.parentReads.isEmpty ? nil : source.input)
        self.parents =
            selection.parentReads.isEmpty ? nil : ParentDecoding(selection.parentReads, session: session.fresh())
        self.seenKeys = session.rules.strictness.contains(.uniqueKeys) ? [] : nil
        guard let part = source.part, !selector.resume(at: part.start) else { return }
        throw JSONIOError(.badPart, "The part is damaged: its path does not lead to its start.")
    }

    init(lines reader: EventReader) {
        self.selector = PathSelector(reader: reader, paths: [RecordPath(target: .topLevel, path: .root)])
        self.parents = nil
    }

    /// It is another one inside a large parent.
    var reader: EventReader { selector.readers.current }
    var kept: KeptValues { selector.kept }

    func next() throws -> SelectedRecords? {
        if let repeatedKey { throw repeatedKey }
        if let members = listMembers.take() { return try upToRepeatedKey(members) }
        guard var records = try selector.nextRecords() else { return nil }
        try parents?.decodeParents(of: &records)
        listMembers = records.listMembers
        return try seenKeys == nil ? records : upToRepeatedKey(records)
    }

    private func upToRepeatedKey(_ records: SelectedRecords) throws -> SelectedRecords {
        let run = records.run
        guard seenKeys != nil, run.hasKeys, !records.isOneValue else { return records }
        if run.firstOrdinal == 0 { seenKeys = [] }
        for (position, index) in run.values.enumerated() {
            let event = run.window.view.key(ofValueAt: index)
            let key = run.window.repairedString(of: event)
            guard seenKeys?.insert(key).inserted == false else { continue }
            let place = reader.options.isUsersText ? run.window.position(at: event.tokenStart) : nil
            let error = DecodingError.repeatedKey(key, at: records.location.appending(.key(key)), place)
            guard position > 0 else { throw error }
            var rest = records
            repeatedKey = error
            return rest.removeFirst(position)
        }
        return records
    }
}
