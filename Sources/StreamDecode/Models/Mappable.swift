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

    /// As `from("")`, without a path for the usual value that needs no rule.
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
