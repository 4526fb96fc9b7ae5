/// Reads one property through a ``ValueTransform``.
///
///     struct Order: Decodable {
///         @Transformed<Cents> var price: Decimal
///         @Transformed<Cents?> var tip: Decimal?
///     }
///
/// With an optional transform the key may be absent. It works under `JSONDecoder` as well. What the transform throws
/// arrives as the `underlyingError` of `DecodingError.dataCorrupted`.
@propertyWrapper
public struct Transformed<Transform: ValueTransform> {
    /// The property's value.
    public var wrappedValue: Transform.Value

    /// Wraps a value.
    public init(wrappedValue: Transform.Value) {
        self.wrappedValue = wrappedValue
    }
}

extension Transformed: Equatable where Transform.Value: Equatable {}
extension Transformed: Hashable where Transform.Value: Hashable {}
extension Transformed: Sendable where Transform.Value: Sendable {}
extension Transformed: _HoldsDates where Transform.Source: _HoldsDates {}

extension Transformed: Encodable where Transform: ReversibleValueTransform {
    /// Writes what the transform makes of the value.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(Transform.source(from: wrappedValue))
    }
}

extension Transformed: Decodable {
    /// Reads the transform's source, and transforms it.
    public init(from decoder: any Decoder) throws {
        try self.init(decoder.singleValueContainer().decode(Transform.Source.self), codingPath: decoder.codingPath)
    }

    fileprivate init(_ source: Transform.Source, codingPath: @autoclosure () -> [any CodingKey]) throws {
        do {
            self.wrappedValue = try Transform.value(from: source)
        } catch  where !(error is CancellationError) {
            let message = "The transform \(Transform.self) refused the value: \(error)"
            throw DecodingError.dataCorrupted(
                DecodingError.Context(codingPath: codingPath(), debugDescription: message, underlyingError: error))
        }
    }
}

extension Transformed: HasTypeDecoder {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder { TransformedDecoder<Transform>(decoders) }
}

/// Conversions are those of the source, and defaults those of the value: the transform of an empty source could be
/// anything.
private final class TransformedDecoder<Transform: ValueTransform>: WrapperDecoder<
    Transformed<Transform>, Transform.Source
>
{
    init(_ decoders: TypeDecoders) {
        super.init(decoders, hasOwnName: true) { source, node in try Transformed(source, codingPath: node().codingPath)
        }
    }

    override var holdsNil: Bool { Transform.self is any AnyOptional.Type }
    override var propertyName: String { name }
    override var showsOpenStrings: Bool { false }

    /// The source's repairs count only if the transform accepts it.
    override func read(_ node: Node) throws -> Transformed<Transform> {
        try node.session.attempt { try super.read(node) }
    }

    override func applyOwnRules(to wanted: inout WantedValue) {
        if holdsNil { wanted.isOptional = true }
    }

    override func makeDefault(_ kind: Default, for wanted: WantedValue) throws -> Transformed<Transform>? {
        func firstDefault<Value: Decodable>(of type: Value.Type) throws -> Any? {
            let decoder = wanted.owner.context.decoders.decoder(for: type)
            return try decoder.makeDefault(.nil, for: wanted) ?? decoder.makeDefault(.defaultCase, for: wanted)
                ?? decoder.makeDefault(.empty, for: wanted)
        }
        var value: Any?
        switch kind {
        case .declared: return wanted.declaredDefault()
        case .nil: if holdsNil { value = (Transform.Value.self as? any AnyOptional.Type)?.anyNil }
        case .empty: if let type = Transform.Value.self as? any Decodable.Type { value = try firstDefault(of: type) }
        case .defaultCase: break
        }
        guard let value, let value = value as? Transform.Value else { return nil }
        return Transformed(wrappedValue: value)
    }
}

extension KeyedDecodingContainer {
    /// Decodes a ``Transformed`` optional, whose key may be absent. Synthesized initialisers pick this overload.
    public func decode<Transform: ValueTransform>(_ type: Transformed<Transform?>.Type, forKey key: Key) throws
        -> Transformed<Transform?>
    {
        try decodeIfPresent(type, forKey: key) ?? Transformed(wrappedValue: nil)
    }
}

extension KeyedEncodingContainer {
    /// Leaves out a ``Transformed`` optional that is nil, as synthesized code does with any other.
    public mutating func encode<Transform: ReversibleValueTransform>(_ value: Transformed<Transform?>, forKey key: Key)
        throws
    {
        try encodeIfPresent(value.wrappedValue == nil ? nil : value, forKey: key)
    }
}

/// Makes a property's value out of what the file has. Name it in ``Transformed``.
///
///     enum Cents: ValueTransform {
///         static func value(from source: Int) -> Decimal { Decimal(source) / 100 }
///     }
public protocol ValueTransform {
    /// What the file has.
    associatedtype Source: Decodable
    /// The type of the property.
    associatedtype Value

    /// The property's value. An error counts as a value that cannot be read, so the lenient rules make up for it.
    static func value(from source: Source) throws -> Value
}

extension Optional: ValueTransform where Wrapped: ValueTransform {
    /// Nil for nil, and otherwise what the wrapped transform makes.
    public static func value(from source: Wrapped.Source?) throws -> Wrapped.Value? {
        try source.map(Wrapped.value(from:))
    }
}

/// A transform that also works backwards, which makes ``Transformed`` `Encodable`.
public protocol ReversibleValueTransform: ValueTransform where Source: Encodable {
    /// What is written for the property's value.
    static func source(from value: Value) throws -> Source
}

extension Optional: ReversibleValueTransform where Wrapped: ReversibleValueTransform {
    /// Nil for nil, and otherwise what the wrapped transform writes.
    public static func source(from value: Wrapped.Value?) throws -> Wrapped.Source? {
        try value.map(Wrapped.source(from:))
    }
}
