#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Stands between models and `JSONEncoder`, and writes keys and dates as the rules of each model read them.
struct ModelEncoder: Encoder {
    /// A value with the rules that hold around it.
    struct Ruled<Value: Encodable>: Encodable {
        let value: Value
        var rules: WritingRules = WritingRules()

        func encode(to encoder: any Encoder) throws {
            guard !Stack.isNearlyFull else { throw EncodingError.outOfStack(value) }
            // These hold no models, and `JSONEncoder` has its own way with some.
            guard value is any JSONScalar || value is Data || value is URL || value is JSONValue else {
                if let date = value as? Date { return try date.encode(to: encoder, readableBy: rules.dateStrategy) }
                // A subclass is read back as the property's own type, under the rules of that.
                return try value.encode(to: ModelEncoder(base: encoder, rules: rules.entering(Value.self)))
            }
            var container = encoder.singleValueContainer()
            try container.encode(value)
        }
    }

    fileprivate let base: any Encoder
    fileprivate let rules: WritingRules

    var codingPath: [any CodingKey] { base.codingPath }
    var userInfo: [CodingUserInfoKey: Any] { base.userInfo }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        KeyedEncodingContainer(Keyed(base: base.container(keyedBy: DynamicKey.self), rules: rules))
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer { Unkeyed(base: base.unkeyedContainer(), rules: rules) }

    func singleValueContainer() -> any SingleValueEncodingContainer {
        Single(base: base.singleValueContainer(), rules: rules)
    }
}

private struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol {
    var base: KeyedEncodingContainer<DynamicKey>
    let rules: WritingRules

    var codingPath: [any CodingKey] { base.codingPath }

    private func member(_ key: some CodingKey) -> (key: DynamicKey, rules: WritingRules) {
        let written = key is DynamicKey ? key.stringValue : rules.writtenKey(for: key.stringValue) ?? key.stringValue
        return (DynamicKey(stringValue: written, intValue: key.intValue), rules.inside(.key(written)))
    }

    private mutating func put(_ value: some Encodable, _ key: Key) throws {
        guard key is DynamicKey || rules.writtenKey(for: key.stringValue) != nil else {
            let message = "The model's key rules would read \(key.stringValue.quotedAsJSON) back as another key."
            throw EncodingError.invalidValue(value, .init(codingPath: codingPath, debugDescription: message))
        }
        let member = member(key)
        try base.encode(ModelEncoder.Ruled(value: value, rules: member.rules), forKey: member.key)
    }

    mutating func encodeNil(forKey key: Key) throws { try base.encodeNil(forKey: member(key).key) }
    mutating func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws { try put(value, key) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encode(_ value: Int128, forKey key: Key) throws { try put(value, key) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encode(_ value: UInt128, forKey key: Key) throws { try put(value, key) }

    mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key)
        -> KeyedEncodingContainer<Nested>
    {
        let member = member(key)
        let nested = base.nestedContainer(keyedBy: DynamicKey.self, forKey: member.key)
        return KeyedEncodingContainer(Keyed<Nested>(base: nested, rules: member.rules))
    }

    mutating func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
        let member = member(key)
        return Unkeyed(base: base.nestedUnkeyedContainer(forKey: member.key), rules: member.rules)
    }

    mutating func superEncoder() -> any Encoder { encoder(for: member(DynamicKey("super"))) }
    mutating func superEncoder(forKey key: Key) -> any Encoder { encoder(for: member(key)) }

    private mutating func encoder(for member: (key: DynamicKey, rules: WritingRules)) -> any Encoder {
        ModelEncoder(base: base.superEncoder(forKey: member.key), rules: member.rules)
    }
}

private struct Unkeyed: UnkeyedEncodingContainer {
    var base: any UnkeyedEncodingContainer
    let rules: WritingRules

    var codingPath: [any CodingKey] { base.codingPath }
    var count: Int { base.count }
    private var next: WritingRules { rules.inside(.index(count)) }

    private mutating func put(_ value: some Encodable) throws {
        try base.encode(ModelEncoder.Ruled(value: value, rules: next))
    }

    mutating func encodeNil() throws { try base.encodeNil() }
    mutating func encode<Value: Encodable>(_ value: Value) throws { try put(value) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encode(_ value: Int128) throws { try put(value) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encode(_ value: UInt128) throws { try put(value) }

    mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) -> KeyedEncodingContainer<Nested> {
        let rules = next
        return KeyedEncodingContainer(Keyed(base: base.nestedContainer(keyedBy: DynamicKey.self), rules: rules))
    }

    mutating func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
        let rules = next
        return Unkeyed(base: base.nestedUnkeyedContainer(), rules: rules)
    }

    mutating func superEncoder() -> any Encoder {
        let rules = next
        return ModelEncoder(base: base.superEncoder(), rules: rules)
    }
}

private struct Single: SingleValueEncodingContainer {
    var base: any SingleValueEncodingContainer
    let rules: WritingRules

    var codingPath: [any CodingKey] { base.codingPath }

    private mutating func put(_ value: some Encodable) throws {
        try base.encode(ModelEncoder.Ruled(value: value, rules: rules))
    }

    mutating func encodeNil() throws { try base.encodeNil() }
    mutating func encode<Value: Encodable>(_ value: Value) throws { try put(value) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encode(_ value: Int128) throws { try put(value) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encode(_ value: UInt128) throws { try put(value) }
}
