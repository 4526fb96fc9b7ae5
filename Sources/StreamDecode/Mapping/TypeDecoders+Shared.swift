extension TypeDecoders {
    /// The type decoders of `Decodable` and `Mappable` models, either of which can hold the other.
    static let shared: TypeDecoders = TypeDecoders { type in
        func mappable<Model: Mappable>(_ type: Model.Type) -> AnyTypeDecoder { MappableDecoder<Model>() }
        func named<Model: _GeneratedModel>(_ type: Model.Type) -> AnyTypeDecoder { NamedCaseDecoder<Model>() }
        if let type = type as? any _GeneratedModel.Type, type._hasNamedCases { return named(type) }
        return (type as? any Mappable.Type).map { mappable($0) }
    }
}
