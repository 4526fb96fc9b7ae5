/// The keyed container of an `Encodable` model.
struct KeyedSlot<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let slot: Slot

    var codingPath: [any CodingKey] { slot.codingPath }

    @inline(__always)
    static func container(for slot: Slot) -> KeyedEncodingContainer<Key> {
        let wrapper: TypeCache.Reference<Wrapper<Key>> = wrappers.entry(for: Key.self) { PreparedWrapper<KeyedSlot>() }
        return wrapper.with { $0.wrap(slot) }
    }

    func encodeNil(forKey key: Key) throws { try slot.write(token: { try $0.writeNull() }, forKey: key) }
    func encode(_ value: String, forKey key: Key) throws { try slot.write(token: { try $0.write(value) }, forKey: key) }
    func encode(_ value: Bool, forKey key: Key) throws { try slot.write(token: { try $0.write(value) }, forKey: key) }

    func encode(_ value: Int, forKey key: Key) throws {
        try slot.write(token: { try $0.write(Int64(value)) }, forKey: key)
    }

    func encode(_ value: Double, forKey key: Key) throws {
        guard value.isFinite else { return try write(value, forKey: key) }
        try slot.write(token: { try $0.write(finite: value) }, forKey: key)
    }

    func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws { try slot.write(value, forKey: key) }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: Int128, forKey key: Key) throws { try write(value, forKey: key) }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: UInt128, forKey key: Key) throws { try write(value, forKey: key) }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedEncodingContainer<
        Nested
    > {
        KeyedSlot<Nested>.container(for: slot.nested(try slot.member(key), as: .object))
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
        UnkeyedSlot(slot: slot.nested(try slot.member(key), as: .array))
    }

    func superEncoder() -> any Encoder { slot.nested(try slot.member(DynamicKey("super")), as: nil) }
    func superEncoder(forKey key: Key) -> any Encoder { slot.nested(try slot.member(key), as: nil) }

    @inline(never)
    private func write(_ value: some Encodable, forKey key: Key) throws { try slot.write(value, forKey: key) }
}

private let wrappers: TypeCache = TypeCache()

/// Makes the containers for one key type.
private class Wrapper<Key: CodingKey>: TypeCache.Entry {
    func wrap(_ slot: Slot) -> KeyedEncodingContainer<Key> { KeyedEncodingContainer(KeyedSlot<Key>(slot: slot)) }
}

/// Having the container as a generic argument saves the runtime from looking up its metadata for each object.
private final class PreparedWrapper<Container: SlotContainer>: Wrapper<Container.Key> {
    override func wrap(_ slot: Slot) -> KeyedEncodingContainer<Container.Key> {
        KeyedEncodingContainer(Container(slot: slot))
    }
}

private protocol SlotContainer: KeyedEncodingContainerProtocol {
    init(slot: Slot)
}

extension KeyedSlot: SlotContainer {}

/// The unkeyed container of an `Encodable` model.
struct UnkeyedSlot: UnkeyedEncodingContainer {
    let slot: Slot

    var codingPath: [any CodingKey] { slot.codingPath }
    var count: Int { slot.count }

    func encodeNil() throws { try encode(Bool?.none) }
    func encode<Value: Encodable>(_ value: Value) throws { try slot.append(value) }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: Int128) throws { try slot.append(value) }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: UInt128) throws { try slot.append(value) }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) -> KeyedEncodingContainer<Nested> {
        KeyedSlot<Nested>.container(for: slot.nested(slot.nextElement(), as: .object))
    }

    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
        UnkeyedSlot(slot: slot.nested(slot.nextElement(), as: .array))
    }

    func superEncoder() -> any Encoder { slot.nested(slot.nextElement(), as: nil) }
}
