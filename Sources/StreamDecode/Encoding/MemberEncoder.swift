#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Lets a value add its members to the object that another encoder has. It refuses a key that is there, which that
/// encoder would overwrite, and any value but an object, for which `JSONEncoder` would trap.
final class MemberEncoder: Encoder, SingleValueEncodingContainer {
    private let base: any Encoder
    private var keys: Set<String>
    /// Their keys may come again.
    private let tags: [EnumTag]
    /// What a call could not throw.
    private var failure: (any Error)?

    /// - Parameter keys: Nil if what the encoder has is no object.
    init(base: any Encoder, keys: Set<String>?, tags: [EnumTag]) {
        self.tags = tags
        self.base = base
        self.keys = keys ?? []
        if keys == nil { failure = notAnObject }
    }

    var codingPath: [any CodingKey] { base.codingPath }
    var userInfo: [CodingUserInfoKey: Any] { base.userInfo }

    func check() throws {
        if let failure { throw failure }
    }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        KeyedEncodingContainer(Members(base: base.container(keyedBy: type), owner: self))
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer { UnkeyedSlot(slot: failed(with: notAnObject)) }
    func singleValueContainer() -> any SingleValueEncodingContainer { self }
    func encodeNil() throws { throw notAnObject }

    func encode<Value: Encodable>(_ value: Value) throws {
        guard !(value is any JSONScalar), !(value is URL) else { throw notAnObject }
        try value.encode(to: self)
        try check()
    }

    private var notAnObject: EncodingError {
        .invalidValue((), .init(codingPath: codingPath, debugDescription: Slot.conflictMessage(for: nil)))
    }

    private func claim(_ key: some CodingKey) throws {
        guard !keys.insert(key.stringValue).inserted else { return }
        throw EncodingError.invalidValue(
            (), .init(codingPath: codingPath + [key], debugDescription: Slot.duplicateMessage))
    }

    /// Nil if the key is new, and otherwise a slot that takes nothing.
    private func refusal(of key: some CodingKey) -> Slot? {
        do { try claim(key) } catch { return failed(with: error) }
        return nil
    }

    private func failed(with error: any Error) -> Slot {
        failure = failure ?? error
        return Slot(failing: EncodingSession(EncodingRules()), with: error)
    }

    private struct Members<Key: CodingKey>: KeyedEncodingContainerProtocol {
        var base: KeyedEncodingContainer<Key>
        let owner: MemberEncoder

        var codingPath: [any CodingKey] { base.codingPath }

        mutating func encodeNil(forKey key: Key) throws { try put(Bool?.none, forKey: key) }
        mutating func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws { try put(value, forKey: key) }

        @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
        mutating func encode(_ value: Int128, forKey key: Key) throws { try put(value, forKey: key) }

        @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
        mutating func encode(_ value: UInt128, forKey key: Key) throws { try put(value, forKey: key) }

        mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key)
            -> KeyedEncodingContainer<Nested>
        {
            owner.refusal(of: key)?.container(keyedBy: type) ?? base.nestedContainer(keyedBy: type, forKey: key)
        }

        mutating func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
            owner.refusal(of: key)?.unkeyedContainer() ?? base.nestedUnkeyedContainer(forKey: key)
        }

        mutating func superEncoder() -> any Encoder { owner.refusal(of: DynamicKey("super")) ?? base.superEncoder() }
        mutating func superEncoder(forKey key: Key) -> any Encoder {
            owner.refusal(of: key) ?? base.superEncoder(forKey: key)
        }

        private mutating func put(_ value: some Encodable, forKey key: Key) throws {
            if let tag = owner.tags.last(where: { $0.steps[0].key == key.stringValue }) {
                guard tag.steps.count == 1 else {
                    return try base.encode(ForeignEncoding.Tagged(value: value, tag: tag.inside(depth: 1)), forKey: key)
                }
                guard try tag.givesWay(to: StreamEncoder().text(of: value), at: codingPath + [key]) else {
                    return
                }
            } else {
                try owner.claim(key)
            }
            try base.encode(value, forKey: key)
        }
    }
}
