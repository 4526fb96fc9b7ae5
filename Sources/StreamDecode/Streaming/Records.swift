/// What to take from a document: where the records are, and what to make of each.
///
/// It says nothing of the source, so one value serves a file, async input, a push and all cores:
///
///     let codes = Records.elements(Airport.self, at: "rows").map(\.iata)
///     try decoder.stream(codes, from: .file(url)).forEach { print($0) }
public struct Records<Element> {
    /// Decodes one record, or throws `DroppedRecord`.
    typealias Read = (Node) throws -> Element

    var selection: Selection
    /// False for a model whose conformance to `Decodable` is isolated to an actor. `map` hides the model's type, so
    /// the compiler cannot refuse that one.
    let mayLeaveThread: Bool
    /// Called once for each stream. It gives one for each of the selection's paths.
    let makeReads: (StreamDecoder) -> [Read]

    init(selection: Selection, mayLeaveThread: Bool, makeReads: @escaping (StreamDecoder) -> [Read]) {
        (self.selection, self.mayLeaveThread, self.makeReads) = (selection, mayLeaveThread, makeReads)
    }

    fileprivate init<Model>(_ selection: Selection, of model: Model.Type, read: @escaping Read) {
        self.init(selection: selection, mayLeaveThread: Probe<Model>().isUsableOnAnyThread) { _ in [read] }
    }

    /// For records that the compiler knows to be `Sendable`, and whose conformance therefore is not isolated.
    func leavingThread() -> Records where Element: Sendable {
        Records(selection: selection, mayLeaveThread: true, makeReads: makeReads)
    }

    func keeping(_ paths: [JSONPath]) -> Records {
        var records = self
        records.selection.keeping = paths
        return records
    }
}

/// A cast to such a protocol fails if the conformance rests on one that is isolated. A cast of the metatype would not.
private protocol UsableOnAnyThread: SendableMetatype {}
private struct Probe<Model> {
    var isUsableOnAnyThread: Bool {
        // In older systems the cast cannot see that a conformance is isolated (SE-0470).
        guard #available(macOS 26, iOS 26, watchOS 26, tvOS 26, visionOS 26, *) else { return false }
        return self is any UsableOnAnyThread
    }
}
extension Probe: UsableOnAnyThread where Model: Decodable {}

extension Records {
    /// The same records, each turned into something else as soon as it is decoded.
    ///
    /// In a parallel stream `transform` runs on the workers. What it throws ends the stream, and is never repaired.
    public func map<Mapped>(_ transform: @escaping @Sendable (Element) throws -> Mapped) -> Records<Mapped> {
        mapping(transform)
    }

    /// Like ``map(_:)``, without the records for which `transform` returns nil. Leaving one out is no repair.
    public func compactMap<Mapped>(_ transform: @escaping @Sendable (Element) throws -> Mapped?) -> Records<Mapped> {
        mapping { record in
            guard let mapped = try transform(record) else { throw DroppedRecord() }
            return mapped
        }
    }

    private func mapping<Mapped>(_ transform: @escaping (Element) throws -> Mapped) -> Records<Mapped> {
        Records<Mapped>(selection: selection, mayLeaveThread: mayLeaveThread) { [makeReads] decoder in
            makeReads(decoder).map { read in { try transform(read($0)) } }
        }
    }
}

extension Records where Element: Decodable {
    /// The elements of the array at `path`. With a wildcard, those of every match follow one another.
    public static func elements(_ type: Element.Type, at path: JSONPath = .root) -> Records {
        Records(Selection(target: .array, path: path))
    }

    /// Each value that `path` matches, a null too. Branches that lack the rest of the path are skipped.
    public static func matches(_ type: Element.Type, at path: JSONPath) -> Records {
        Records(Selection(target: .matches, path: path))
    }

    /// JSON Lines: the value on each line that is not blank, or what `path` matches in it.
    ///
    /// Lines that lack the path are skipped. A record's path starts with the index of its line among the others.
    ///
    /// The last line needs no line break. A carriage return alone ends a line after a whole value, though line numbers
    /// count only line feeds. The record separators of RFC 7464 are passed over, here and in `values`.
    public static func lines(_ type: Element.Type, at path: JSONPath = .root) -> Records {
        Records(Selection(framing: .lines, target: path.isRoot ? .topLevel : .matches, path: path))
    }

    /// Top-level values that follow one another, as `jq` prints them, or what `path` matches in each.
    ///
    /// Values that lack the path are skipped. A record's path starts with the index of its top-level value.
    public static func values(_ type: Element.Type, at path: JSONPath = .root) -> Records {
        Records(Selection(framing: .values(isIndexed: true), target: path.isRoot ? .topLevel : .matches, path: path))
    }

    private init(_ selection: Selection) {
        let decoder = TypeDecoders.shared.decoder(for: Element.self)
        self.init(selection, of: Element.self, read: decoder.record)
        self.selection.takesBrokenLines = decoder.readsBrokenLines
    }
}

extension Records {
    /// The members of the object at `path`, duplicates included, with their keys as written.
    public static func entries<Value: Decodable>(_ type: Value.Type, at path: JSONPath = .root) -> Records
    where Element == Entry<Value> {
        Records(
            Selection(target: .object, path: path), of: type, read: TypeDecoders.shared.decoder(for: type).entry)
    }
}

// In `.elements(Airport.self).map(\.iata)` the leading dot looks in `Records<String>`, which the forms above would
// tie to the wrong type. These alone would not do either: `Records.elements(Airport.self)` could not infer `Element`.
extension Records {
    /// The same as the other `elements(_:at:)`, for the start of a chain with a leading dot.
    @_disfavoredOverload
    public static func elements<Model: Decodable>(_ type: Model.Type, at path: JSONPath = .root) -> Records<Model> {
        Records<Model>.elements(type, at: path)
    }

    /// The same as the other `entries(_:at:)`, for the start of a chain with a leading dot.
    @_disfavoredOverload
    public static func entries<Model: Decodable>(_ type: Model.Type, at path: JSONPath = .root) -> Records<Entry<Model>>
    {
        Records<Entry<Model>>.entries(type, at: path)
    }

    /// The same as the other `matches(_:at:)`, for the start of a chain with a leading dot.
    @_disfavoredOverload
    public static func matches<Model: Decodable>(_ type: Model.Type, at path: JSONPath) -> Records<Model> {
        Records<Model>.matches(type, at: path)
    }

    /// The same as the other `lines(_:at:)`, for the start of a chain with a leading dot.
    @_disfavoredOverload
    public static func lines<Model: Decodable>(_ type: Model.Type, at path: JSONPath = .root) -> Records<Model> {
        Records<Model>.lines(type, at: path)
    }

    /// The same as the other `values(_:at:)`, for the start of a chain with a leading dot.
    @_disfavoredOverload
    public static func values<Model: Decodable>(_ type: Model.Type, at path: JSONPath = .root) -> Records<Model> {
        Records<Model>.values(type, at: path)
    }
}

extension Records {
    /// The records of several selections in the file's order, in one pass.
    ///
    ///     enum Item { case node(Node), edge(Edge) }
    ///     let items = Records.merged(
    ///         .elements(Node.self, at: "nodes").map(Item.node), .elements(Edge.self, at: "edges").map(Item.edge))
    ///
    /// They must all be of one document, all `lines` or all `values`, and none may lie inside another's records. The call
    /// that reads them throws a ``JSONPathError`` otherwise. One that matches nothing is an error at the end.
    ///
    /// At most 64 can be merged. A later `withParent` leaves all their members out of a parent that they share.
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
    /// A source that cannot be read twice is copied to a temporary file meanwhile, and a push holds the parent in
    /// memory. A parent's error or repairs come before its first record.
    ///
    /// - Parameters:
    ///   - type: The parent's model.
    ///   - path: The records' path up to just before one of its keys. Without it, the last key.
    public func withParent<Parent: Decodable & Sendable>(_ type: Parent.Type, at path: JSONPath? = nil) -> Records<
        (parent: Parent, record: Element)
    > {
        withParent(type, at: path, mayLeaveThread: mayLeaveThread)
    }

    /// Like the `withParent` above, for a parent that threads cannot share. A parallel stream builds its records on the
    /// caller's thread.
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
