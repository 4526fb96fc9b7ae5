/// Reads the default that a model declares for a key, through reflection and `Encodable` alone.
enum DeclaredDefaults {
    /// A property wrapper that is looked through.
    protocol Wrapper {
        var anyWrappedValue: Any { get }
    }

    /// What a fresh `model` holds for `key`, if that is a `Value`.
    static func value<Value>(of model: any DeclaresDefaults.Type, for key: any CodingKey, isOptional: Bool) -> Value? {
        let instance = model.init()
        let mirrors = sequence(first: Mirror(reflecting: instance), next: \.superclassMirror)
        if let owner = ownerName(of: type(of: key)), !mirrors.contains(where: { name(of: $0.subjectType) == owner }) {
            return nil
        }
        if let encodable = instance as? any Encodable {
            let capture = KeyCapture(wanted: key.stringValue)
            // A model that fails to encode may have given the key already, and otherwise reflection has a turn.
            let didEncode = (try? encodable.encode(to: capture)) != nil
            if let captured = capture.value, let value: Value? = cast(captured) { return value }
            // A nil is not encoded, and a property with the key's name may be another one.
            if didEncode, isOptional, capture.value == nil { return nil }
        }
        for child in mirrors.flatMap(\.children)
        where child.label == key.stringValue || child.label == "_" + key.stringValue {
            if let value: Value? = cast(child.value) { return value }
        }
        return nil
    }

    /// The type that these are the `CodingKeys` of. A model that calls another's `init(from:)` must not lend it defaults.
    private static func ownerName(of keys: any CodingKey.Type) -> [Substring]? {
        let name = name(of: keys)
        return name.count > 2 && name.last == "CodingKeys" ? name.dropLast() : nil
    }

    /// The parts of a qualified name, without the anonymous ones that private and local types have.
    private static func name(of type: Any.Type) -> [Substring] {
        String(reflecting: type).split(separator: ".").filter { !$0.hasPrefix("(unknown context") }
    }

    /// The outer nil means another type; the inner one is a declared nil.
    private static func cast<Value>(_ value: Any) -> Value?? {
        ((value as? any Wrapper)?.anyWrappedValue ?? value) as? Value?
    }
}

/// An encoder that keeps one top-level value, as it is, and ignores the rest.
private final class KeyCapture: Encoder {
    let wanted: String?
    var value: Any?

    init(wanted: String?) {
        self.wanted = wanted
    }

    var codingPath: [any CodingKey] { [] }
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        KeyedEncodingContainer(Keyed(capture: self))
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer { Ignored() }
    func singleValueContainer() -> any SingleValueEncodingContainer { Ignored() }

    private struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol {
        let capture: KeyCapture

        var codingPath: [any CodingKey] { [] }

        func encodeNil(forKey key: Key) {}

        func encode<Value: Encodable>(_ value: Value, forKey key: Key) { keep(value, for: key) }
        func encode(_ value: Int128, forKey key: Key) { keep(value, for: key) }
        func encode(_ value: UInt128, forKey key: Key) { keep(value, for: key) }

        private func keep(_ value: Any, for key: Key) {
            if key.stringValue == capture.wanted { capture.value = value }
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
        func superEncoder() -> any Encoder { KeyCapture(wanted: nil) }
    }
}
