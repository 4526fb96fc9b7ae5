/// An encoder that keeps the top-level values, as they are, and ignores the rest.
final class KeyCapture: Encoder {
    @exclusivity(unchecked) private(set) var values: [String: Any] = Dictionary(minimumCapacity: 8)
    private(set) var nullKeys: [String] = []
    /// That of each keyed container that was asked for.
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
