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
