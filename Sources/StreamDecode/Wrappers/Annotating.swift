/// A type that adds something about the file to a value. The value keeps its own rules: the wrapper is not a model to
/// be tried strictly first.
protocol Annotating: Decodable {
    associatedtype Value: Decodable

    init(_ value: consuming Value, at node: Node) throws
}

extension Annotating {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder { AnnotatingDecoder<Self>(decoders) }
}

private final class AnnotatingDecoder<Wrapper: Annotating>: TypeDecoder<Wrapper> {
    private let value: TypeDecoder<Wrapper.Value>

    init(_ decoders: TypeDecoders) {
        self.value = decoders.decoder(for: Wrapper.Value.self)
    }

    override var isCollection: Bool { value.isCollection }

    override func read(_ node: Node) throws -> Wrapper { try Wrapper(value.readUnwrapping(node), at: node) }

    override func reshaped(_ node: Node) throws -> Wrapper? {
        try value.reshaped(node).map { try Wrapper($0, at: node) }
    }
}
