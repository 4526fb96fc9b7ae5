/// Writes a `@Mappable` model by a `_DirectWriter` wherever it can, and otherwise by `write(to:)`.
final class GeneratedEncoder<Model: _GeneratedModel & ReversibleMappable>: MappableEncoder<Model> {
    private typealias Place = _DirectWriter.Place

    override func write(_ model: Model, to session: EncodingSession) throws {
        guard session.takesDirectWriter, !plan.mayBeSubclassed || hasSafeClass(model),
            !plan.needsCheck || !model._clashes(with: _SharedKeys(of: plan)),
            try writeDirectly(model, to: session)
        else { return try super.write(model, to: session) }
    }

    override func write(elements: [Model], to session: EncodingSession) throws {
        guard isAlwaysMembers, session.takesDirectWriter, !elements.isEmpty else {
            return try super.write(elements: elements, to: session)
        }
        @inline(__always) func writeAll(_ models: ElementsInPlace<Model>) throws { try write(models, to: session) }
        try elements.inPlace(writeAll)
    }

    override func clashes(_ model: Model, with keys: _SharedKeys) -> Bool { model._clashes(with: keys) }

    override func write(membersOf model: Model, to writer: inout _DirectWriter) throws {
        writer.session.with { $0.trail.steps.append(.type(reference)) }
        _ = try model._write(to: &writer)
        writer.session.with { $0.trail.steps.removeLast() }
    }

    /// Returns false if the model refuses. The session has then taken nothing that the writer has put.
    @inline(__always)
    private func writeDirectly(_ model: Model, to session: EncodingSession) throws -> Bool {
        let (outer, isObject) = (Place(session), plan.form != .wholeValue)
        defer { outer.restore(session) }
        var writer = _DirectWriter(session)
        try writer.reserve()
        if isObject { writer.begin(reference, isArray: false) } else { session.trail.steps.append(.type(reference)) }
        guard try model._write(to: &writer) else { return false }
        if isObject { try writer.close(.object) }
        writer.finish()
        return true
    }

    @inline(never)
    private func write(_ models: ElementsInPlace<Model>, to session: EncodingSession) throws {
        let outer = Place(session)
        defer { outer.restore(session) }
        var writer = _DirectWriter(session)
        try writer.reserve()
        writer.begin(reference, isArray: true)
        try writer.write(objects: models)
        try writer.leave(to: outer, isArray: true)
        writer.finish()
    }

    @inline(never)
    private func hasSafeClass(_ model: Model) -> Bool { DirectPlan.of(type(of: model)).with { $0.form == .members } }
}

extension EncodingSession {
    /// Near the greatest depth and the end of the stack the general way takes over, so that only it has errors for them.
    var hasRoomForDirectModel: Bool {
        @inline(__always) get { tokens.depth < Self.maxDepth &- _Outline.maxDirectDepth && stackLimit.room >= 0 }
    }

    fileprivate var takesDirectWriter: Bool {
        @inline(__always) get { keyMode.isDirect && !sortsKeys && !tokens.isPretty && hasRoomForDirectModel }
    }
}

/// Writes the name of a case as one token.
final class NamedCaseEncoder<Model: _GeneratedModel & ReversibleMappable>: MappableEncoder<Model> {
    override func write(_ model: Model, to session: EncodingSession) throws {
        guard session.relay == nil, let name = model._name else { return try super.write(model, to: session) }
        try session.tokens.write(name)
    }
}

/// How a `@Mappable` type is written by a `_DirectWriter`. It is worked out once, from the type's outline.
final class DirectPlan: TypeCache.Entry {
    private static let cache: TypeCache = TypeCache()

    let form: _Outline.Form
    let mayBeSubclassed: Bool
    /// Whether only a value can say if its keys are distinct, since a dictionary or an enum shares its object.
    let needsCheck: Bool
    /// The keys that no dictionary in its object may have. Those of an enum's payload are in the payload's plan.
    let ownKeys: Set<String>
    /// Its keys and those of all that may share its object, each with its text if it is a constant string.
    private let keys: [(bytes: [UInt8], constant: String?)]
    /// How many dictionaries may share its object at once.
    private let dictionaryCount: Int

    private init(_ type: Any.Type, inside owners: [Any.Type]) {
        let outline = _Outline(of: type)
        let (isDictionary, isRecursive) = (type is any WritesEntries.Type, owners.contains { $0 == type })
        func plans(of types: [any Decodable.Type]) -> [DirectPlan] {
            isRecursive ? [] : types.map { DirectPlan.of($0, inside: owners + [type]).object }
        }
        let (parts, payloads) = (
            plans(of: outline.flattened), plans(of: outline.choice == .tag ? outline.cases.compactMap(\.payload) : [])
        )
        let own = outline.keys.map { (bytes: Array($0.utf8), constant: outline.constants[$0]) } + parts.flatMap(\.keys)
        let ofCases =
            outline.cases.flatMap(\.values).flatMap(\.keys).map { Array($0.utf8) }
            + payloads.flatMap(\.keys).map(\.bytes)
        self.keys = own + Set(ofCases).subtracting(own.map(\.bytes)).map { ($0, nil) }
        self.ownKeys = Set(own.map { String(decoding: $0.bytes, as: UTF8.self) })
        self.dictionaryCount =
            isDictionary ? 1 : parts.map(\.dictionaryCount).reduce(0, +) + (payloads.map(\.dictionaryCount).max() ?? 0)
        self.needsCheck =
            isDictionary || parts.contains { $0.form == .taggedCase }
            || (parts + payloads).contains(where: \.needsCheck)
        self.mayBeSubclassed = outline.isOpenClass
        let isSafe =
            outline.types.last == type && OwnRules(of: type)?.hasKeyRules != true && !isRecursive
            && parts.allSatisfy { !$0.mayBeSubclassed && ($0.form == .members || $0.form == .taggedCase) }
            && ownKeys.count == own.count && dictionaryCount <= 1 && !(needsCheck && type is AnyClass)
        self.form = isDictionary ? .members : isSafe ? outline.form : .general
    }

    /// - Parameter owners: The types that this one is flattened into. If it is among them, none of them is direct.
    static func of(_ type: Any.Type, inside owners: [Any.Type] = []) -> TypeCache.Reference<DirectPlan> {
        cache.entry(for: type) { DirectPlan(type, inside: owners) }
    }

    /// Whether the members can follow a tag. They may repeat it only as a constant, which is then left out.
    ///
    /// - Parameter name: Nil unless the tag is a string under that one key.
    func fits(besideTag tag: LiteralKey, name: String?) -> Bool {
        form == .members && !mayBeSubclassed
            && !keys.contains {
                $0.bytes.count == tag.count && (name == nil || $0.constant != name) && $0.bytes.withBytes(tag.matches)
            }
    }

    /// Whether every value of the type is an object that its `_write(to:)` fills.
    var isAlwaysMembers: Bool { form == .members && !mayBeSubclassed && !needsCheck }
}

/// A dictionary whose encoder can add its entries to a `_DirectWriter`.
private protocol WritesEntries {}

extension Dictionary: WritesEntries where Key == String {}
extension OrderedEntries: WritesEntries {}
