/// The runs of records in a source.
final class RunSource {
    let selector: PathSelector
    private let parents: ParentDecoding?
    /// The members of an object such as `{"0": …}` that was found in place of an array. They come right after it.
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

/// A stream's source, ready to be read from where its records start.
struct OpenedSource {
    let input: TextInput
    /// The part that was asked for.
    let part: FilePart?
    /// What the stream covers, if the source is a regular file.
    let span: FilePart?

    init(input: TextInput, part: FilePart? = nil, span: FilePart? = nil) {
        (self.input, self.part, self.span) = (input, part, span)
    }

    /// - Parameter risksBlocking: As `ByteInput.riskBlocking()`.
    init(_ source: JSONSource, for selection: Selection, options: inout ReadingOptions, risksBlocking: Bool = false)
        throws
    {
        if source.part != nil, let name = selection.nameIfWithoutParts {
            throw JSONIOError(.badPart, "\(name) cannot be read from a part of a file.")
        }
        if selection.takesBrokenLines { options.brokenLines = .handedOver }
        let path = selection.paths[0].path.description
        guard let (asked, url) = source.part else {
            let bytes = try source.open(&options)
            if risksBlocking { bytes.riskBlocking() }
            if let events = selection.events {
                let input = EventStreamInput(
                    TextInput(bytes, isAlwaysUTF8: true, options: options), until: events.lastData,
                    limits: options.limits)
                options = options.forEvents(with: input.ids)
                self.init(input: TextInput(input, resumingAt: TextPosition(), options: options))
                return
            }
            let hasParts =
                selection.nameIfWithoutParts == nil
                && (selection.framing != .document || options.rootBraces == .required)
            let span = hasParts ? try (bytes as? FileInput)?.wholePart(for: selection.call, path: path) : nil
            self.init(input: TextInput(bytes, options: options), span: span)
            return
        }
        var part = asked
        // Where the path led to no container, nothing told an array from an object.
        if part.call == .elements, selection.call == .entries, part.end?.open.isEmpty == true { part.call = .entries }
        // One path has several spellings, and a stored part may have another than today's.
        guard part.call == selection.call, part.path.map({ JSONPath(stringLiteral: $0).description }) ?? path == path
        else {
            func name(_ call: FilePart.Call, _ path: String?) -> String {
                "\(call)" + (path ?? "" == "" ? "" : " at \((path ?? "").quotedAsJSON)")
            }
            throw JSONIOError(
                .badPart,
                "The part was made for \(name(part.call, part.path)), not for \(name(selection.call, path))."
            )
        }
        part.path = path
        self.init(input: try FileInput(url: url).text(of: part, options: options), part: part, span: part)
    }
}
