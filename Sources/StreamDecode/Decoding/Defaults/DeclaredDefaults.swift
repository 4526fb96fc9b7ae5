/// The defaults that a model declares, read from one fresh instance through reflection and `Encodable` alone.
final class DeclaredDefaults {
    /// A property wrapper that is looked through.
    protocol Wrapper {
        var anyWrappedValue: Any { get }
    }

    /// The answers of `serves`, by the two types.
    private static let served: Locked<[SIMD2<Int>: Bool]> = Locked([:])

    private let instance: Any
    private let image: BitImage
    /// What `encode(to:)` gives by coding key, and whether it came to its end.
    private lazy var encoded: (values: [String: Any], isWhole: Bool) = Self.encoding(instance)
    /// Whether `encode(to:)` gave only values that some property holds. Any other may come from anywhere, so an instance
    /// that is the same says nothing about it. It is worked out for the first instance.
    @exclusivity(unchecked) private var encodesOnlyProperties: Bool?
    /// By the names of the properties, inherited ones included.
    private lazy var reflected: [String: [Any]] = Self.properties(of: instance)

    /// The defaults of a fresh instance, or nil if that is the same as the `earlier` one, bit for bit.
    static func fresh<Model: DeclaresDefaults>(of model: Model.Type, unlessSameAs earlier: DeclaredDefaults?)
        -> DeclaredDefaults?
    {
        var changed: DeclaredDefaults?
        BitImage.ofNew(Model.init, unless: earlier?.imageIfConclusive) {
            changed = DeclaredDefaults($0, image: $1, after: earlier)
        }
        return changed
    }

    private init(_ instance: Any, image: BitImage, after earlier: DeclaredDefaults?) {
        self.instance = instance
        self.image = image
        self.encodesOnlyProperties = earlier?.encodesOnlyProperties
    }

    private static func encoding(_ instance: Any) -> ([String: Any], Bool) {
        guard let encodable = instance as? any Encodable else { return ([:], false) }
        let capture = KeyCapture()
        // A model that fails to encode may have given some keys already, and otherwise reflection has a turn.
        let isWhole = (try? encodable.encode(to: capture)) != nil
        return (capture.values, isWhole)
    }

    /// Nil if an instance with the same image may still have other defaults.
    private var imageIfConclusive: BitImage? {
        if encodesOnlyProperties == nil {
            let stored = reflected.values.joined()
            encodesOnlyProperties = encoded.values.values.allSatisfy { value in
                stored.contains { Self.mayBeEqual($0, value) }
            }
        }
        return encodesOnlyProperties == true ? image : nil
    }

    /// Whether the keys may be the model's own. A model that calls another's `init(from:)` must not lend it defaults.
    func serves(_ keys: any CodingKey.Type) -> Bool {
        let pair = SIMD2(Int(bitPattern: ObjectIdentifier(keys)), Int(bitPattern: ObjectIdentifier(type(of: instance))))
        if let known = Self.served.withLock({ $0[pair] }) { return known }
        let isServed = !Reflection.areForeign(keys, to: instance)
        Self.served.withLock { $0[pair] = isServed }
        return isServed
    }

    /// What the instance holds for `key`, if that is a `Value`. The inner nil is one that another instance may not have.
    func value<Value>(for key: any CodingKey, isOptional: Bool) -> Value?? {
        let captured = encoded.values[key.stringValue]
        if let captured, let value: Value? = Self.cast(captured) { return .some(value) }
        // A nil is not encoded, and a property with the key's name may be another one.
        if encoded.isWhole, isOptional, captured == nil { return .some(nil) }
        for property in properties(for: key) {
            if let value: Value? = Self.cast(property) { return .some(value) }
        }
        return .none
    }

    /// In synthesized code a key's case has the name of its property, and its raw value may be that of another.
    private func properties(for key: any CodingKey) -> [Any] {
        key.caseName.flatMap { reflected[$0] } ?? reflected[key.stringValue] ?? []
    }

    private static func mayBeEqual(_ stored: Any, _ encoded: Any) -> Bool {
        func equals<Value: Equatable>(_ value: Value) -> Bool { value == stored as? Value }
        guard let equatable = encoded as? any Equatable else { return true }
        return equals(equatable)
    }

    private static func properties(of instance: Any) -> [String: [Any]] {
        var properties: [String: [Any]] = [:]
        for case (let label?, let value) in Reflection.mirrors(of: instance).flatMap(\.children) {
            for name in Set([label, Reflection.propertyName(forLabel: label)]) {
                properties[name, default: []].append(value)
            }
        }
        return properties
    }

    /// The outer nil means another type; the inner one is a declared nil.
    private static func cast<Value>(_ value: Any) -> Value?? {
        if type(of: value) == Value.self { return value as? Value }
        return ((value as? any Wrapper)?.anyWrappedValue ?? value) as? Value?
    }
}

/// An encoder that keeps the top-level values, as they are, and ignores the rest.
final class KeyCapture: Encoder {
    @exclusivity(unchecked) private(set) var values: [String: Any] = Dictionary(minimumCapacity: 8)
    private(set) var nullKeys: [String] = []
    /// The key type of each keyed container that was asked for.
    private(set) var keyTypes: [ObjectIdentifier] = []

    var codingPath: [any CodingKey] { [] }
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        keyTypes.append(ObjectIdentifier(type))
        return KeyedEncodingContainer(Keyed(capture: self))
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer { Ignored() }
    func singleValueContainer() -> any SingleValueEncodingContainer { Ignored() }

    private struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol {
        let capture: KeyCapture

        var codingPath: [any CodingKey] { [] }

        func encodeNil(forKey key: Key) { capture.nullKeys.append(key.stringValue) }

        func encode<Value: Encodable>(_ value: Value, forKey key: Key) { keep(value, for: key) }
        @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
        func encode(_ value: Int128, forKey key: Key) { keep(value, for: key) }
        @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
        func encode(_ value: UInt128, forKey key: Key) { keep(value, for: key) }

        private func keep(_ value: Any, for key: Key) {
            capture.values[key.stringValue] = value
        }

        func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedEncodingContainer<
            Nested
        > {
            Ignored().nestedContainer(keyedBy: type)
        }

        func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer { Ignored() }
        func superEncoder() -> any Encoder { capture }
        func superEncoder(forKey key: Key) -> any Encoder { capture }
    }

    private struct Ignored: UnkeyedEncodingContainer, SingleValueEncodingContainer {
        var codingPath: [any CodingKey] { [] }
        var count: Int { 0 }

        func encodeNil() {}
        func encode<Value: Encodable>(_ value: Value) {}

        func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) -> KeyedEncodingContainer<Nested> {
            superEncoder().container(keyedBy: type)
        }

        func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { self }
        func superEncoder() -> any Encoder { KeyCapture() }
    }
}
