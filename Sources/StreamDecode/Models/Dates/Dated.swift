#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A value of a `ReversibleMappable` for another encoder, with its dates written as a `Mapper` will read them.
///
/// There is no asking an encoder whether it names a strategy, and a `Mapper` would take the default of `JSONEncoder`,
/// seconds since 2001, for Unix time. The properties of the models inside the value are left to the encoder.
struct Dated<Value: Encodable>: Encodable {
    let value: Value
    let strategy: DateStrategy.Method

    func encode(to encoder: any Encoder) throws {
        guard !Stack.isNearlyFull else { throw EncodingError.outOfStack(value) }
        if let date = ifSameType(value, as: Date.self) { return try date.encode(to: encoder, readableBy: strategy) }
        // An encoder has its own way with these.
        let isSpecial = Value.self is any JSONScalar.Type || Value.self == Data.self || Value.self == URL.self
        guard isSpecial || Value.self is any DatedDictionary.Type else {
            return try value.encode(to: DatingEncoder(base: encoder, strategy: strategy))
        }
        var container = encoder.singleValueContainer()
        let whole: any Encodable = try (value as? any DatedDictionary)?.dated(by: strategy) ?? value
        try container.encode(whole)
    }
}

private protocol DatedDictionary {
    func dated(by strategy: DateStrategy.Method) throws -> any Encodable
}

extension Dictionary: DatedDictionary where Key: Encodable, Value: Encodable {
    fileprivate func dated(by strategy: DateStrategy.Method) throws -> any Encodable {
        let dated = mapValues { Dated(value: $0, strategy: strategy) }
        guard Self.isWrittenAsPairs else { return dated }
        let members = try dated.keyedByText { try StreamEncoder().text(of: Dated(value: $0, strategy: strategy)) }
        return members ?? dated
    }
}

private struct DatingEncoder: Encoder, SingleValueEncodingContainer {
    let base: any Encoder
    let strategy: DateStrategy.Method

    var codingPath: [any CodingKey] { base.codingPath }
    var userInfo: [CodingUserInfoKey: Any] { base.userInfo }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        base.container(keyedBy: type)
    }
    func unkeyedContainer() -> any UnkeyedEncodingContainer {
        Elements(base: base.unkeyedContainer(), strategy: strategy)
    }
    func singleValueContainer() -> any SingleValueEncodingContainer { self }

    func encodeNil() throws {
        var container = base.singleValueContainer()
        try container.encodeNil()
    }

    func encode<Value: Encodable>(_ value: Value) throws { try put(value) }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: Int128) throws { try put(value) }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: UInt128) throws { try put(value) }

    private func put(_ value: some Encodable) throws {
        var container = base.singleValueContainer()
        try container.encode(Dated(value: value, strategy: strategy))
    }
}

private struct Elements: UnkeyedEncodingContainer {
    var base: any UnkeyedEncodingContainer
    let strategy: DateStrategy.Method

    var codingPath: [any CodingKey] { base.codingPath }
    var count: Int { base.count }

    mutating func encodeNil() throws { try base.encodeNil() }
    mutating func encode<Value: Encodable>(_ value: Value) throws {
        try base.encode(Dated(value: value, strategy: strategy))
    }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encode(_ value: Int128) throws { try base.encode(value) }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    mutating func encode(_ value: UInt128) throws { try base.encode(value) }

    mutating func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        base.nestedContainer(keyedBy: type)
    }

    mutating func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
        Elements(base: base.nestedUnkeyedContainer(), strategy: strategy)
    }

    mutating func superEncoder() -> any Encoder { DatingEncoder(base: base.superEncoder(), strategy: strategy) }
}
