/// What is known about a type without naming it.
class AnyPlan: TypeCacheEntry {
    /// The type, as errors and repairs name it.
    final let name: String
    final let declaresDefaults: (any DeclaresDefaults.Type)?
    final let isScalar: Bool

    init(_ type: Any.Type) {
        self.name = String(describing: type)
        self.declaresDefaults = type as? any DeclaresDefaults.Type
        self.isScalar = type is any JSONScalar.Type
    }
}
