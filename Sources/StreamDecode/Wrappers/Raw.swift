/// A value with its text, for passing records on untouched: `lines(Raw<Event>.self, …)`.
public struct Raw<Value: Decodable>: Decodable {
    /// The decoded value.
    public let value: Value
    /// Its text, with all that the model does not read and none of the repairs.
    public let json: RawJSON

    /// Reads the value, and takes its text.
    public init(from decoder: any Decoder) throws {
        self.value = try decoder.singleValueContainer().decode(Value.self)
        self.json = try RawJSON(from: decoder)
    }
}

extension Raw: Equatable where Value: Equatable {}
extension Raw: Hashable where Value: Hashable {}
extension Raw: Sendable where Value: Sendable {}

extension Raw: HasTypeDecoder {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder {
        WrapperDecoder<Raw, Value>(decoders) { value, node in try Raw(value, at: node()) }
    }

    private init(_ value: consuming Value, at node: Node) throws {
        let json = try RawJSON(node)
        self.value = consume value
        self.json = json
    }
}
