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
