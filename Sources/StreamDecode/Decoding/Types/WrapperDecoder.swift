/// Decodes a type that wraps one value, such as `Int?` or `Raw<Airport>`.
///
/// It passes every step of recovery on to the inner type, so that wrapping a value does not change what becomes of it.
class WrapperDecoder<Wrapper: Decodable, Inner: Decodable>: TypeDecoder<Wrapper> {
    /// Makes the wrapper for a value and the node that it is from.
    typealias Wrap = (consuming Inner, () -> Node) throws -> Wrapper

    final let inner: TypeDecoder<Inner>
    final let wrap: Wrap

    /// - Parameter hasOwnName: Whether the repair of an element names the wrapper, and not the type inside it.
    init(_ decoders: TypeDecoders, hasOwnName: Bool = false, wrap: @escaping Wrap) {
        self.inner = decoders.decoder(for: Inner.self)
        self.wrap = wrap
        super.init(name: hasOwnName ? nil : inner.name)
    }

    override var holdsNil: Bool { inner.holdsNil }
    override var showsOpenStrings: Bool { true }
    override var isMadeOfOthers: Bool { true }
    override var longPaths: [String]? { inner.longPaths }
    override var unwrapped: AnyTypeDecoder { inner.unwrapped }
    override var readsDate: Bool { inner.readsDate }
    override var propertyName: String { inner.propertyName }

    override func read(_ node: Node) throws -> Wrapper { try wrap(inner.read(node)) { node } }

    override func findProblems(inside node: Node, by search: ProblemSearch) throws {
        try inner.findProblems(inside: node, by: search)
    }

    override func applyOwnRules(to wanted: inout WantedValue) { inner.applyOwnRules(to: &wanted) }

    override func reshape(_ node: Node, as role: WantedValue.Role) throws -> Wrapper? {
        try node.session.trying { try inner.reshape(node, as: role).map { try wrap($0) { node } } }
    }

    override func makeDefault(_ kind: Default, for wanted: WantedValue) throws -> Wrapper? {
        try inner.makeDefault(kind, for: wanted).map { try wrap($0) { wanted.value ?? wanted.blank(.null) } }
    }
}

/// Decodes null as nil.
final class OptionalDecoder<Wrapped: Decodable>: WrapperDecoder<Wrapped?, Wrapped> {
    init(_ decoders: TypeDecoders) {
        super.init(decoders, hasOwnName: true) { value, _ in value }
    }

    override var holdsNil: Bool { true }

    override func read(_ node: Node) throws -> Wrapped? {
        guard node.kind != .null else { return nil }
        @inline(__always) func read() throws -> Wrapped { try inner.read(node) }
        return try node.decodeOptional(by: read) { throw $0 }
    }

    override func read(null node: Node) throws -> Wrapped? {
        try inner.holdsNil ? .some(inner.read(null: node)) : nil
    }

    override func makeDefault(_ kind: Default, for wanted: WantedValue) throws -> Wrapped?? {
        let value = try inner.makeDefault(kind, for: wanted)
        return kind == .nil || kind == .defaultCase && value != nil && wanted.prefersNil ? .some(nil) : value.map { $0 }
    }
}
