/// A type that decodes the value it wraps under other rules than the decoder's.
protocol RuleWrapper: Decodable {
    associatedtype Value: Decodable

    init(wrappedValue: Value)
    static func change(_ node: Node) -> Node
}

extension RuleWrapper {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder { RuleWrapperDecoder<Self>(decoders) }

    /// Decodes the wrapper as a property of which only the value is known, as under another decoder.
    static func decode(from decoder: any Decoder) throws -> Self {
        try Node.decode(from: decoder, decoders: .shared) { node in
            try TypeDecoders.shared.decoder(for: Self.self).required(Property(owner: node, key: nil, value: node))
        }
    }
}

private final class RuleWrapperDecoder<Wrapper: RuleWrapper>: TypeDecoder<Wrapper> {
    private let wrapped: TypeDecoder<Wrapper.Value>

    init(_ decoders: TypeDecoders) {
        self.wrapped = decoders.decoder(for: Wrapper.Value.self)
    }

    override func read(_ node: Node) throws -> Wrapper {
        Wrapper(wrappedValue: try wrapped.read(Wrapper.change(node)))
    }

    override func recover(_ property: Property) throws -> Wrapper? {
        try wrapped.recover(property.with(Wrapper.change)).map(Wrapper.init(wrappedValue:))
    }
}
