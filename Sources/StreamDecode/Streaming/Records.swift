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

    /// As ``map(_:)``, without the records for which `transform` returns nil. Leaving one out is no repair.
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
    public static func lines(_ type: Element.Type, at path: JSONPath = .root) -> Records {
        Records(Selection(framing: .lines, target: path.isRoot ? .topLevel : .matches, path: path))
    }

    /// Top-level values that follow one another, as `jq` prints them, or what `path` matches in each.
    ///
    /// Those that lack the path are skipped. A record's path starts with the index of its top-level value.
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
