/// Applies every lenient rule to one property of a model that is otherwise strict. Its key may be absent too.
///
///     struct Airport: Decodable {
///         let iata: String
///         @Lenient var lat: Double?
///     }
///
/// It works under `JSONDecoder` as well, where repairs are not reported.
@propertyWrapper
public struct Lenient<Value> {
    /// The property's value.
    public var wrappedValue: Value

    /// Wraps a value.
    public init(wrappedValue: Value) {
        self.wrappedValue = wrappedValue
    }
}

extension Lenient: Equatable where Value: Equatable {}
extension Lenient: Hashable where Value: Hashable {}
extension Lenient: Sendable where Value: Sendable {}
extension Lenient: _HoldsDates where Value: _HoldsDates {}

extension Lenient: DeclaredDefaults.Wrapper {
    var anyWrappedValue: Any { wrappedValue }
}

extension Lenient: Encodable where Value: Encodable {
    /// Writes the bare value.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(wrappedValue)
    }
}

extension Lenient: Decodable, HasTypeDecoder where Value: Decodable {
    /// Reads the value, converting it or giving it a default if need be.
    public init(from decoder: any Decoder) throws {
        self = try decoder.decodeProperty()
    }

    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder {
        RuleChangingDecoder<Lenient, Value>(decoders) {
            Lenient(wrappedValue: $0)
        } change: {
            $0.allowing([.repairs, .replacesUnicode, .guessesDates], furtherIn: true).adding(.isInOwnModel)
        }
    }
}

/// The value of `decodeLeniently`.
private struct Converted<Value: Decodable>: HasTypeDecoder {
    let wrappedValue: Value

    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder {
        RuleChangingDecoder<Converted, Value>(decoders) {
            Converted(wrappedValue: $0)
        } change: {
            $0.allowing([.conversions, .guessesDates], furtherIn: true).without(.defaults).adding(.isInOwnModel)
        }
    }
}

extension Converted: Decodable {
    init(from decoder: any Decoder) throws {
        self = try decoder.decodeProperty()
    }
}

/// Decodes the value inside a wrapper under other rules than the decoder's.
private final class RuleChangingDecoder<Wrapper: Decodable, Value: Decodable>: WrapperDecoder<Wrapper, Value> {
    private let change: (Node) -> Node

    init(_ decoders: TypeDecoders, wrap: @escaping (Value) -> Wrapper, change: @escaping (Node) -> Node) {
        self.change = change
        super.init(decoders) { value, _ in wrap(value) }
    }

    override func read(_ node: Node) throws -> Wrapper { try super.read(change(node)) }

    override func findProblems(inside node: Node, by search: ProblemSearch) throws {
        try super.findProblems(inside: change(node), by: search)
    }

    override func applyOwnRules(to wanted: inout WantedValue) {
        wanted.changeRules(change)
        wanted.hasOwnRules = true
        super.applyOwnRules(to: &wanted)
    }
}

extension Decoder {
    /// Decodes a property of which only the value is known, as under another decoder.
    fileprivate func decodeProperty<Value: Decodable>() throws -> Value {
        try Node.decode(from: self, decoders: .shared) { try $0.decode(Value.self, as: .property) }
    }
}

extension KeyedDecodingContainer {
    /// Decodes a ``Lenient`` property, whose key may be absent. Synthesized initialisers pick this overload.
    public func decode<Value: Decodable>(_ type: Lenient<Value>.Type, forKey key: Key) throws -> Lenient<Value> {
        do {
            return try decodeGenerically(type, forKey: key)
        } catch  where !contains(key) {
            // Another decoder refuses an absent key, but gives a null as its `superDecoder`.
            guard let decoder = try? superDecoder(forKey: key), Node(decoder) == nil,
                let value = try? type.init(from: decoder)
            else { throw error }
            return value
        }
    }

    /// Decodes a value with the type conversions of ``Leniency/coerceTypes`` and ``Leniency/embeddedJSON``, under any
    /// decoder. It gives no default: a value that is absent or cannot be converted throws.
    public func decodeLeniently<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
        try decode(Converted<Value>.self, forKey: key).wrappedValue
    }

    /// Like ``decodeLeniently(_:forKey:)``, but nil when the key is absent or its value is null.
    public func decodeLenientlyIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
        try decodeIfPresent(Converted<Value>.self, forKey: key)?.wrappedValue
    }

    private func decodeGenerically<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
        try decode(type, forKey: key)
    }
}
