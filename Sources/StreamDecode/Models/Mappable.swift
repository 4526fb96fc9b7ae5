#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A model that reads itself with one line for each property. The macro `@Mappable` writes a faster one for you.
///
///     struct Country: Mappable {
///         let name: String
///         let continent: String?
///         let cities: [City]
///
///         init(map: Mapper) throws {
///             name = try map.from("name")
///             continent = try map.from("location.continent")
///             cities = try map.from("cities", default: [])
///         }
///     }
///
/// It is `Decodable`, so every call takes it, either kind of model can hold the other, and `JSONDecoder` reads it too.
public protocol Mappable: Decodable {
    /// Reads the model. A subclass reads its own properties and then calls `super.init(map:)`.
    init(map: Mapper) throws
}

extension Mappable {
    /// Reads the model through ``init(map:)``.
    public init(from decoder: any Decoder) throws {
        self = try Mapper.make(Self.self, from: decoder)
    }
}

extension Mappable where Self: RawRepresentable, RawValue: Decodable {
    /// Reads a raw value, with conversions, and makes the case that has it.
    public init(map: Mapper) throws {
        self = try Self(rawValue: map.ownValue()) ?? map.caseInOtherLetters()
    }

    /// Reads the value through ``init(map:)``.
    public init(from decoder: any Decoder) throws {
        self = try Mapper.make(Self.self, from: decoder)
    }
}

extension Mapper {
    /// For an enum that has no case with exactly the model's own value.
    func caseInOtherLetters<Model>() throws -> Model {
        guard let value = node.caseInOtherLetters(of: Model.self) else { throw node.refusal(asCaseOf: Model.self) }
        return value
    }

    /// Like `from("")`, without a path for the usual value that needs no rule.
    func ownValue<Value: Decodable>() throws -> Value {
        if let value: Value = exact(at: .found(node.index)) { return value }
        return try from("")
    }

    /// Under another decoder nothing else would apply `StrictlyDecoded` or `FinishesMapping`, so the type decoder does.
    static func make<Model: Mappable>(_ type: Model.Type, from decoder: any Decoder) throws -> Model {
        guard let node = Node(decoder) else {
            return try Node.decode(from: decoder, decoders: .shared) { try $0.decode(type) }
        }
        // The caller may be another model, and the rest of an object is what this one does not read.
        let own = node.context.decoders.decoder(for: type)
        return try make(type, from: KeyUse.of(own).with(\.takesRest) ? node.asModel(own.unwrapped) : node)
    }
}

/// A ``Mappable`` model that also writes itself, with one line for each property, or by the macro `@Mappable`.
///
///     extension Country: ReversibleMappable {
///         func write(to map: inout MapWriter) throws {
///             try map.write(name, to: "name")
///             try map.write(continent, to: "location.continent")
///             try map.write(cities, to: "cities")
///         }
///     }
///
/// It is `Encodable`, so every call takes it, either kind of model can hold the other, and `JSONEncoder` writes it too.
///
/// Write what `init(map:)` reads. A nil is left out, so use ``MapWriter/writeNull(to:keyPathIsNested:)`` where you read
/// with a default. `date.encode(to:)` and `Date(from:)` pass over the rules for dates, so call both or neither.
///
/// `JSONEncoder` cannot be asked for its date strategy, so under it this model's own dates are ISO 8601 unless the
/// model names another form. There a path cannot add a key to a value that was written whole.
public protocol ReversibleMappable: Mappable, Encodable {
    /// Writes the model. A subclass overrides this, and calls `super.write(to:)`.
    func write(to map: inout MapWriter) throws
    /// The same by a shorter way, which only the macro provides. Returns false, and writes nothing, to refuse that way.
    func _write(to writer: inout _DirectWriter) throws -> Bool
    /// Whether a dictionary or an enum in the model's object rules that way out. Only the macro provides it.
    func _clashes(with keys: _SharedKeys) -> Bool
}

extension ReversibleMappable {
    /// Returns false.
    public func _write(to writer: inout _DirectWriter) throws -> Bool { false }
    /// Returns false.
    public func _clashes(with keys: _SharedKeys) -> Bool { false }

    /// Writes the model through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension ReversibleMappable where Self: RawRepresentable, RawValue: Encodable {
    /// Writes the raw value.
    public func write(to map: inout MapWriter) throws { try map.write(rawValue, to: "") }

    /// Writes the value through ``write(to:)``.
    public func encode(to encoder: any Encoder) throws { try MapWriter.write(self, toAny: encoder) }
}

extension MapWriter {
    static func write(_ model: some ReversibleMappable, toAny encoder: some Encoder) throws {
        guard let slot = ifSameType(encoder, as: Slot.self) else {
            return try ForeignEncoding.write(model, to: encoder)
        }
        try slot.lend(to: .mapWriter, refusingDuplicates: true) { try write(model, to: $0) }
    }
}

/// Goes straight to `init(map:)`, with no `Decoder` in between.
class MappableDecoder<Model: Mappable>: ModelDecoder<Model> {
    private let ownOutline: _Outline
    private let declaredPaths: [String]?

    init() {
        let outline = _Outline(of: Model.self)
        let isWhole = outline.flattened.isEmpty && outline.types.last == Model.self && OwnRules(of: Model.self) == nil
        let hasLongPaths = Set(outline.paths) != Set(outline.keys) || outline.choice == .tag
        (self.ownOutline, self.declaredPaths) = (outline, isWhole && hasLongPaths ? outline.paths : nil)
        super.init()
    }

    override var outline: _Outline { ownOutline }
    override var listsAllReads: Bool { ownOutline.listsAllReads && ownOutline.types.last == Model.self }
    override var showsOpenStrings: Bool { ownOutline.choice == .shape }
    override var longPaths: [String]? { declaredPaths }
    override var needsEveryProperty: Bool { true }

    override func make(_ node: Node) throws -> Model {
        try Mapper.make(Model.self, from: node)
    }

    override func read(_ node: Node) throws -> Model {
        @inline(__always) func make(_ node: Node) throws -> Model { try Mapper.make(Model.self, from: node) }
        return try read(node, making: make)
    }

    override func findProblems(inside node: Node, by search: ProblemSearch) throws {
        let isListed = listsAllReads && node.kind.isContainer
        guard try !isListed || !outline.checkProperties(of: self, at: node, by: search) else { return }
        try super.findProblems(inside: node, by: search)
    }

    override func build(container node: Node) throws -> Model {
        try build(from: node) { try Mapper.make(Model.self, from: $0) }
    }
}

/// Goes straight to `write(to:)`, with no `Encoder` in between.
class MappableEncoder<Model: ReversibleMappable>: TypeEncoder<Model> {
    override func write(_ model: Model, to session: EncodingSession) throws {
        @inline(__always) func write(to slot: Slot) throws { try MapWriter.write(model, to: slot) }
        try session.writeModel(of: reference, write)
    }

    override func write(_ model: Model, into slot: Slot) throws {
        try slot.lend(to: .type(reference), refusingDuplicates: true) { try MapWriter.write(model, to: $0) }
    }
}

extension TypeDecoders {
    /// The type decoders of `Decodable` and `Mappable` models, either of which can hold the other.
    static let shared: TypeDecoders = TypeDecoders(makeForModel: makeForModel)

    static func makeForModel(_ type: Any.Type) -> AnyTypeDecoder? {
        func mappable<Model: Mappable>(_ type: Model.Type) -> AnyTypeDecoder { MappableDecoder<Model>() }
        func generated<Model: _GeneratedModel>(_ type: Model.Type) -> AnyTypeDecoder {
            // A hand-written subclass or superclass may do anything with its mapper.
            _Outline(of: type).hasRelatives ? mappable(type) : GeneratedDecoder<Model>()
        }
        if type == Date.self { return DateDecoder() }
        if let type = type as? any _GeneratedModel.Type { return generated(type) }
        return (type as? any Mappable.Type).map { mappable($0) }
    }
}
