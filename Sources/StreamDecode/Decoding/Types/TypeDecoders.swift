#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The type decoder for each type.
struct TypeDecoders: Sendable {
    private let cache: TypeCache = TypeCache()
    /// Nil for a model that is made by `init(from:)`. `Mappable` and `Date` come in here, from a later folder.
    private let makeForModel: @Sendable (Any.Type) -> AnyTypeDecoder?

    /// Nil unless these decoders are for snapshots.
    let live: (any LiveReading.Type)?

    /// Its memory is never freed, so there is one for the process.
    init(live: (any LiveReading.Type)? = nil, makeForModel: @escaping @Sendable (Any.Type) -> AnyTypeDecoder?) {
        (self.live, self.makeForModel) = (live, makeForModel)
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

    func decoder(forAny type: any Decodable.Type) -> AnyTypeDecoder {
        func opened<Value: Decodable>(_ type: Value.Type) -> AnyTypeDecoder { decoder(for: type) }
        return opened(type)
    }

    /// What is known about a model that is made with a configuration, and so needs no more of a type decoder.
    func decoder<Model>(forConfigured type: Model.Type) -> AnyTypeDecoder {
        (cache.entry(for: Configured<Model>.self) { AnyTypeDecoder(type) } as TypeCache.Reference<AnyTypeDecoder>)
            .object
    }

    private enum Configured<Model> {}

    @inline(never)
    private func make<Value: Decodable>(_ type: Value.Type) -> TypeDecoder<Value> {
        func scalarDecoder<Scalar: CoercibleScalar>(_ type: Scalar.Type) -> AnyTypeDecoder { ScalarDecoder<Scalar>() }
        let decoder: AnyTypeDecoder? =
            switch type {
            case let scalar as any CoercibleScalar.Type: scalarDecoder(scalar)
            case let generic as any HasTypeDecoder.Type: generic.makeDecoder(self)
            case is JSONValue.Type: JSONValueDecoder()
            case is Data.Type: DataDecoder()
            case is URL.Type: URLDecoder()
            case is UUID.Type: UUIDDecoder()
            #if FULL_FOUNDATION
            case is CGSize.Type: SizeDecoder()
            #endif
            default: makeForModel(type)
            }
        let made = decoder as? TypeDecoder<Value> ?? ModelDecoder<Value>()
        return live?.decoder(before: made) ?? made
    }
}
