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
private final class TransformedDecoder<Transform: ValueTransform>: TypeDecoder<Transformed<Transform>> {
    typealias Wrapper = Transformed<Transform>

    private let source: TypeDecoder<Transform.Source>

    init(_ decoders: TypeDecoders) {
        self.source = decoders.decoder(for: Transform.Source.self)
    }

    override var isCollection: Bool { source.isCollection }

    override var nilValue: Wrapper? {
        guard Transform.self is any AnyOptional.Type else { return nil }
        return (Transform.Value.self as? any AnyOptional.Type).flatMap { wrapper(around: $0.anyNil) }
    }

    override func read(_ node: Node) throws -> Wrapper {
        try node.session.attempt { try Wrapper(source.read(node), codingPath: node.codingPath) }
    }

    override func reshaped(_ node: Node) throws -> Wrapper? {
        try source.reshaped(node).map { try Wrapper($0, codingPath: node.codingPath) }
    }

    override func wrapping(lone node: Node) throws -> Wrapper? {
        try source.wrapping(lone: node).map { try Wrapper($0, codingPath: node.codingPath) }
    }

    override func recover(_ property: Property) throws -> Wrapper? {
        guard let nilValue else { return try super.recover(property) }
        var property = property
        property.isOptional = true
        return try super.recover(property) ?? nilValue
    }

    override func emptyValue(blank: () -> Node) throws -> Wrapper? {
        func empty<Value: Decodable>(_ type: Value.Type) throws -> Wrapper? {
            let decoder = TypeDecoders.shared.decoder(for: type)
            return try (decoder.nilValue ?? decoder.defaultCase ?? decoder.emptyValue(blank: blank)).flatMap {
                wrapper(around: $0)
            }
        }
        guard let type = Transform.Value.self as? any Decodable.Type else { return nil }
        return try empty(type)
    }

    private func wrapper(around value: Any) -> Wrapper? {
        guard let value = value as? Transform.Value else { return nil }
        return Wrapper(wrappedValue: value)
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
