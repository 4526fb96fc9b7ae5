/// What is known about a type that is written, without naming it.
class AnyTypeEncoder: TypeCache.Entry {
    /// Whether it is read as a model, and not as a collection or one of the library's wrappers.
    final let isModel: Bool
    final let isMapped: Bool
    final let isReversible: Bool
    final let isLenient: Bool
    final let ownRules: OwnRules?
    final let hasKeyRules: Bool

    init(_ type: Any.Type, isLenient: Bool) {
        func rules(of type: (some CustomizesDecoding).Type) -> OwnRules? {
            TypeDecoders.shared.decoder(for: type).ownRules
        }
        self.isModel = !(type is any HasTypeDecoder.Type)
        self.isMapped = type is any Mappable.Type
        self.isReversible = type is any ReversibleMappable.Type
        self.isLenient = isLenient
        self.ownRules = (type as? any CustomizesDecoding.Type).flatMap { rules(of: $0) }
        self.hasKeyRules = ownRules.map { !$0.keyRules.isEmpty || !$0.scopedKeyRules.isEmpty } ?? false
    }
}
