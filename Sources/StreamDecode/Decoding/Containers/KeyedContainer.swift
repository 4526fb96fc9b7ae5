/// The keyed container that a `Decodable` model gets.
struct KeyedContainer<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let members: Members

    var codingPath: [any CodingKey] { members.object.codingPath }
    var allKeys: [Key] { members.keys(Key.init(stringValue:)) }

    func contains(_ key: Key) -> Bool { members.contains(key.stringValue) }

    func decodeNil(forKey key: Key) throws -> Bool {
        if let value = try members.value(for: key.stringValue) { return value.kind == .null }
        // An absent key is as good as a null to a model that may be given defaults.
        guard members.object.leniency.contains(.fillsMissing) else { throw absent(key).error }
        return true
    }

    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
        try members.required(at: find(key), key: key)
    }

    func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
        try members.optional(at: find(key), key: key)
    }

    /// It is a separate function, so that the search leaves nothing on the stack while a nested model is made.
    @inline(never)
    private func find(_ key: Key) -> Lookup {
        members.find(key.stringValue)
    }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
        -> KeyedDecodingContainer<Nested>
    {
        let value = try nested(.object, forKey: key)
        return try value.adding(.hidesDeclaredDefaults).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
        try nested(.array, forKey: key).unkeyedContainer()
    }

    func superDecoder() throws -> any Decoder { try decoder(forKey: DynamicKey("super")) }
    func superDecoder(forKey key: Key) throws -> any Decoder { try decoder(forKey: key) }

    private func decoder(forKey key: some CodingKey) throws -> Node {
        try members.object.checkStack()
        return try members.value(for: key.stringValue) ?? absent(key).blank(.null)
    }

    /// The value for a nested container. Where defaults are filled in, one that is absent or null is empty.
    private func nested(_ kind: Event.Kind, forKey key: Key) throws -> Node {
        try members.object.checkStack()
        var property = absent(key)
        property.value = try members.value(for: key.stringValue)
        if let value = property.value, value.kind != .null || !value.leniency.contains(.fillsMissing) {
            return try EmbeddedJSON.entering(value, wanted: kind)
        }
        guard members.object.leniency.contains(.fillsMissing) else { throw property.error }
        // The properties of an empty object report their own defaults.
        if kind == .array { property.reportDefault(expected: kind.typeName, action: Default.empty.action) }
        return property.blank(kind)
    }

    private func absent(_ key: some CodingKey) -> WantedValue {
        WantedValue(role: .property, owner: members.object, key: key)
    }
}

// Each scalar has its own entry, or the standard library would look an optional's key up three times.
extension KeyedContainer {
    @inline(__always)
    private func scalar<Scalar: JSONScalar>(_ key: Key) throws -> Scalar {
        try members.scalar(at: members.find(key.stringValue), key: key)
    }

    @inline(__always)
    private func optionalScalar<Scalar: JSONScalar>(_ key: Key) throws -> Scalar? {
        try members.optionalScalar(at: members.find(key.stringValue), key: key)
    }

    func decode(_ type: String.Type, forKey key: Key) throws -> String { try scalar(key) }
    func decode(_ type: Bool.Type, forKey key: Key) throws -> Bool { try scalar(key) }
    func decode(_ type: Double.Type, forKey key: Key) throws -> Double { try scalar(key) }
    func decode(_ type: Float.Type, forKey key: Key) throws -> Float { try scalar(key) }
    func decode(_ type: Int.Type, forKey key: Key) throws -> Int { try scalar(key) }
    func decode(_ type: Int8.Type, forKey key: Key) throws -> Int8 { try scalar(key) }
    func decode(_ type: Int16.Type, forKey key: Key) throws -> Int16 { try scalar(key) }
    func decode(_ type: Int32.Type, forKey key: Key) throws -> Int32 { try scalar(key) }
    func decode(_ type: Int64.Type, forKey key: Key) throws -> Int64 { try scalar(key) }
    func decode(_ type: UInt.Type, forKey key: Key) throws -> UInt { try scalar(key) }
    func decode(_ type: UInt8.Type, forKey key: Key) throws -> UInt8 { try scalar(key) }
    func decode(_ type: UInt16.Type, forKey key: Key) throws -> UInt16 { try scalar(key) }
    func decode(_ type: UInt32.Type, forKey key: Key) throws -> UInt32 { try scalar(key) }
    func decode(_ type: UInt64.Type, forKey key: Key) throws -> UInt64 { try scalar(key) }

    func decodeIfPresent(_ type: String.Type, forKey key: Key) throws -> String? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Bool.Type, forKey key: Key) throws -> Bool? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Double.Type, forKey key: Key) throws -> Double? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Float.Type, forKey key: Key) throws -> Float? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Int.Type, forKey key: Key) throws -> Int? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Int8.Type, forKey key: Key) throws -> Int8? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Int16.Type, forKey key: Key) throws -> Int16? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Int32.Type, forKey key: Key) throws -> Int32? { try optionalScalar(key) }
    func decodeIfPresent(_ type: Int64.Type, forKey key: Key) throws -> Int64? { try optionalScalar(key) }
    func decodeIfPresent(_ type: UInt.Type, forKey key: Key) throws -> UInt? { try optionalScalar(key) }
    func decodeIfPresent(_ type: UInt8.Type, forKey key: Key) throws -> UInt8? { try optionalScalar(key) }
    func decodeIfPresent(_ type: UInt16.Type, forKey key: Key) throws -> UInt16? { try optionalScalar(key) }
    func decodeIfPresent(_ type: UInt32.Type, forKey key: Key) throws -> UInt32? { try optionalScalar(key) }
    func decodeIfPresent(_ type: UInt64.Type, forKey key: Key) throws -> UInt64? { try optionalScalar(key) }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decode(_ type: Int128.Type, forKey key: Key) throws -> Int128 { try scalar(key) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decodeIfPresent(_ type: Int128.Type, forKey key: Key) throws -> Int128? { try optionalScalar(key) }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decode(_ type: UInt128.Type, forKey key: Key) throws -> UInt128 { try scalar(key) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decodeIfPresent(_ type: UInt128.Type, forKey key: Key) throws -> UInt128? { try optionalScalar(key) }
}

/// Makes the keyed containers for one key type.
class ContainerMaker<Key: CodingKey>: KeyType {
    @inline(__always)
    final func container(for object: Node) throws -> KeyedDecodingContainer<Key> {
        guard Members.isPlain(object) else { return wrap(try Members(object, keyType: self)) }
        try object.noteOpening(with: self, naming: nil)
        return wrap(Members(plain: object))
    }

    fileprivate func wrap(_ members: consuming Members) -> KeyedDecodingContainer<Key> {
        KeyedDecodingContainer(KeyedContainer<Key>(members: members))
    }

    static func make() -> ContainerMaker {
        PreparedContainerMaker<KeyedContainer<Key>>(Key.self)
    }
}

/// Does the same as its superclass. Having the container as a generic argument saves the runtime from looking up its
/// metadata and conformance for each object.
private final class PreparedContainerMaker<Container: MembersContainer>: ContainerMaker<Container.Key> {
    override func wrap(_ members: consuming Members) -> KeyedDecodingContainer<Container.Key> {
        KeyedDecodingContainer(Container(members: members))
    }
}

private protocol MembersContainer: KeyedDecodingContainerProtocol {
    init(members: Members)
}

extension KeyedContainer: MembersContainer {}

extension TypeCache {
    static let containerMakers: TypeCache = TypeCache()
}
