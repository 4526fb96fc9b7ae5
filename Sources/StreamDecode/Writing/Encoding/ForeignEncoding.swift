#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Writes a `ReversibleMappable` to another encoder, such as `JSONEncoder`.
///
/// The model first writes an outline, in which a number stands for each value, so that paths and key rules work as they
/// always do. The other encoder then gets the outline with the values in their places, and applies its own settings.
final class ForeignEncoding {
    let encoder: any Encoder
    private var values: [any Encodable] = []
    /// Those that were written to the path `""`.
    private var ownValues: [any Encodable] = []

    private init(_ encoder: any Encoder) {
        self.encoder = encoder
    }

    static func write(_ model: some ReversibleMappable, to encoder: any Encoder) throws {
        guard !Stack.isNearlyFull else { throw EncodingError.outOfStack(model) }
        let relay = ForeignEncoding(encoder)
        let outline = try relay.outline(of: model)
        if relay.ownValues.count == 1, try outline.expand() == .object, outline.children.isEmpty {
            var container = encoder.singleValueContainer()
            return try container.encode(relay.ownValues[0])
        }
        if !relay.ownValues.isEmpty, try outline.expand() != .object { throw notAnObject(in: encoder) }
        try Filled(outline: outline, values: relay.values).encode(to: encoder)
        for value in relay.ownValues { try ObjectEncoder(base: encoder).encode(value) }
    }

    func writeStandIn(for value: some Encodable, to session: EncodingSession) throws {
        values.append(handedOver(value, in: session))
        try session.tokens.write(Int64(values.count - 1))
    }

    func takeOwnValue(_ value: some Encodable, in session: EncodingSession) {
        ownValues.append(handedOver(value, in: session))
    }

    @inline(never)
    private func outline(of model: some ReversibleMappable) throws -> Draft {
        let session = EncodingSession(EncodingRules(), relay: self)
        try session.write(root: model)
        return Draft(.text([UInt8](copying: session.tokens.buffer.bytes)))
    }

    private func handedOver(_ value: some Encodable, in session: EncodingSession) -> any Encodable {
        let rules = session.trail.dateRules(isFoundations: false)
        return Dated(value: value, strategy: rules.mapped ?? rules.own ?? .automatic)
    }
}

private struct Filled: Encodable {
    let outline: Draft
    let values: [any Encodable]

    func encode(to encoder: any Encoder) throws {
        if try outline.expand() == .array {
            var container = encoder.unkeyedContainer()
            for child in outline.children { try container.encode(value(for: child)) }
        } else {
            var container = encoder.container(keyedBy: DynamicKey.self)
            for (key, child) in zip(outline.keys, outline.children) {
                try container.encode(value(for: child), forKey: DynamicKey(key))
            }
        }
    }

    private func value(for child: Draft) throws -> any Encodable {
        guard try child.expand() == nil, case .text(let text) = child.content else {
            return Filled(outline: child, values: values)
        }
        // The only other scalar is the null of an index that was passed over.
        guard let index = Int(String(decoding: text, as: UTF8.self)) else { return Bool?.none }
        return values[index]
    }
}

/// Lets a value add its keys to an object, and refuses any other kind, for which `JSONEncoder` would trap.
private struct ObjectEncoder: Encoder, SingleValueEncodingContainer {
    let base: any Encoder

    var codingPath: [any CodingKey] { base.codingPath }
    var userInfo: [CodingUserInfoKey: Any] { base.userInfo }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        base.container(keyedBy: type)
    }
    func singleValueContainer() -> any SingleValueEncodingContainer { self }
    func encodeNil() throws { throw notAnObject(in: base) }

    func unkeyedContainer() -> any UnkeyedEncodingContainer {
        UnkeyedSlot(slot: Slot(failing: EncodingSession(EncodingRules()), with: notAnObject(in: base)))
    }

    func encode<Value: Encodable>(_ value: Value) throws {
        guard !(value is any JSONScalar), !(value is URL) else { throw notAnObject(in: base) }
        try value.encode(to: self)
    }
}

private func notAnObject(in encoder: any Encoder) -> EncodingError {
    let message = "The model writes a second value where it has written another kind of value."
    return .invalidValue((), EncodingError.Context(codingPath: encoder.codingPath, debugDescription: message))
}
