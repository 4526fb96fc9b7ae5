/// A value with its place in the document. Wrap any record in it: `elements(Located<Airport>.self, …)`.
public struct Located<Value: Decodable>: Decodable {
    /// The decoded value.
    public let value: Value
    /// The path from the root of the document, in the file's keys.
    public let path: JSONPath
    /// The offset of the value's first byte.
    public let byteOffset: Int

    /// Reads the value. Only ``StreamDecoder`` knows offsets, so under another decoder this throws.
    public init(from decoder: any Decoder) throws {
        self = try Node(of: decoder, for: "Located").decode(Self.self, as: .bare)
    }

    private init(_ value: consuming Value, at node: Node) {
        self.value = value
        self.path = node.location.path
        self.byteOffset = node.byteOffset
    }
}

extension Located: Equatable where Value: Equatable {}
extension Located: Hashable where Value: Hashable {}
extension Located: Sendable where Value: Sendable {}

extension Located: HasTypeDecoder {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder {
        WrapperDecoder<Located, Value>(decoders) { value, node in Located(value, at: node()) }
    }
}
