/// A `CodingKey` type that a model opens objects with.
class KeyType: TypeCache.Entry {
    /// False for `DynamicKey`, whose keys are data.
    final let appliesRules: Bool
    /// Whether it has a fixed set of keys.
    final let isEnum: Bool
    private let type: any CodingKey.Type

    init(_ type: any CodingKey.Type) {
        (self.type, self.isEnum) = (type, TypeKind.isEnum(type))
        self.appliesRules = type != DynamicKey.self
    }

    final func key(named name: String) -> any CodingKey {
        type.init(stringValue: name) ?? DynamicKey(name)
    }

    final func hasKey(named name: String) -> Bool { type.init(stringValue: name) != nil }

    /// The first of a member's names that the type has a key for.
    final func key(among names: [KeyName]) -> any CodingKey {
        for name in names where !name.isFolded {
            if let key = type.init(stringValue: name.text) { return key }
        }
        return DynamicKey(names[0].text)
    }
}
