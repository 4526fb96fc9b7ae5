/// The type decoder for each type.
struct TypeDecoders: Sendable {
    /// A way to make models other than `init(from:)`.
    protocol Front: SendableMetatype {
        /// A `TypeDecoder` for the type, or nil if it does not belong to this front.
        static func makeDecoder(forModel type: Any.Type) -> AnyTypeDecoder?
    }

    private let cache: TypeCache = TypeCache()
    private let front: any Front.Type

    /// Its memory is never freed, so there is one for the process.
    init(front: any Front.Type) {
        self.front = front
    }

    @inline(__always)
    func with<Value: Decodable, Result>(_ type: Value.Type, _ body: (TypeDecoder<Value>) throws -> Result) rethrows
        -> Result
    {
        let decoder: TypeCache.Reference<TypeDecoder<Value>> = cache.entry(for: type) { make(type) }
        return try decoder.with(body)
    }

    func decoder<Value: Decodable>(for type: Value.Type) -> TypeDecoder<Value> {
        with(type) { $0 }
    }

    /// What is known about a model that is made with a configuration, and so needs no more of a type decoder.
    func decoder<Model>(forConfigured type: Model.Type) -> AnyTypeDecoder {
        (cache.entry(for: Configured<Model>.self) { AnyTypeDecoder(type) } as TypeCache.Reference<AnyTypeDecoder>)
            .object
    }

    private enum Configured<Model> {}

    @inline(never)
    private func make<Value: Decodable>(_ type: Value.Type) -> TypeDecoder<Value> {
        var decoder = (type as? any HasTypeDecoder.Type)?.makeDecoder(self)
        if let scalar = type as? any CoercibleScalar.Type { decoder = scalarDecoder(scalar) }
        return (decoder ?? front.makeDecoder(forModel: type)) as? TypeDecoder<Value> ?? ModelDecoder<Value>()
    }

    private func scalarDecoder<Scalar: CoercibleScalar>(_ type: Scalar.Type) -> AnyTypeDecoder {
        ScalarDecoder<Scalar>()
    }
}
