#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// The type decoder for each type.
struct TypeDecoders: Sendable {
    private let cache: TypeCache = TypeCache()
    private let makers: Makers

    /// A reference, since a larger struct would take more stack at each level of a recursive model.
    private final class Makers: Sendable {
        let live: (any LiveReading.Type)?
        /// Nil for a model that is made by `init(from:)`. `Mappable` and `Date` come in here, from a later folder.
        let makeForModel: @Sendable (Any.Type) -> AnyTypeDecoder?

        init(live: (any LiveReading.Type)?, makeForModel: @escaping @Sendable (Any.Type) -> AnyTypeDecoder?) {
            (self.live, self.makeForModel) = (live, makeForModel)
        }
    }

    /// A table's memory is never freed, so make each one only once.
    init(live: (any LiveReading.Type)? = nil, makeForModel: @escaping @Sendable (Any.Type) -> AnyTypeDecoder?) {
        self.makers = Makers(live: live, makeForModel: makeForModel)
    }

    /// Nil unless these decoders are for snapshots.
    var live: (any LiveReading.Type)? { makers.live }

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
            default: makers.makeForModel(type)
            }
        let made = decoder as? TypeDecoder<Value> ?? ModelDecoder<Value>()
        return live?.decoder(before: made) ?? made
    }
}

/// A collection or wrapper, whose type decoder is made from those of the types inside it.
///
/// Only a cast finds these conformances, so each stands in the file of its type or in this one. A linker leaves any
/// other file out of a static archive.
protocol HasTypeDecoder {
    /// A `TypeDecoder<Self>`.
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder
}

extension Array: HasTypeDecoder where Element: Decodable {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder { ArrayDecoder<Element>(decoders) }
}

extension Set: HasTypeDecoder where Element: Decodable {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder { SetDecoder<Element>(decoders) }
}

extension Optional: HasTypeDecoder where Wrapped: Decodable {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder { OptionalDecoder<Wrapped>(decoders) }
}

extension Dictionary: HasTypeDecoder where Key: Decodable, Value: Decodable {
    static func makeDecoder(_ decoders: TypeDecoders) -> AnyTypeDecoder {
        if Key.self == String.self { return DictionaryDecoder<String, Value>(decoders) { key, _ in key } }
        if Key.self == Int.self {
            return DictionaryDecoder<Int, Value>(decoders) { key, node in
                if let number = Int(key) { return number }
                throw DecodingError.typeMismatch(
                    Int.self, node.location.context("Expected Int key but found String key instead."))
            }
        }
        guard #available(macOS 12.3, iOS 15.4, tvOS 15.4, watchOS 8.5, *),
            let keyType = Key.self as? any CodingKeyRepresentable.Type
        else { return PairsDecoder<Key, Value>(decoders) }
        return DictionaryDecoder<Key, Value>(decoders) { key, node in
            if let converted = keyType.init(codingKey: DynamicKey.member(key)) as? Key { return converted }
            throw node.corrupted("Could not convert key to type \(Key.self)")
        }
    }
}
