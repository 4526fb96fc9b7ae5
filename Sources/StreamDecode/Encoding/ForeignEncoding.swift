/// Writes a `ReversibleMappable` to another encoder, such as `JSONEncoder`.
///
/// The model first writes an outline, in which a number stands for each value, so that paths and key rules work as they
/// always do. The other encoder then gets the outline with the values in their places, and applies its own settings.
final class ForeignEncoding {
    let encoder: any Encoder
    private var values: [any Encodable] = []
    /// The values that were written to the path `""`.
    private var ownValues: [any Encodable] = []
    /// The tags of the enums whose payloads these values are.
    var tags: [EnumTag] = []

    private init(_ encoder: any Encoder) {
        self.encoder = encoder
    }

    static func write(_ model: some ReversibleMappable, to encoder: any Encoder) throws {
        guard !Stack.isNearlyFull else { throw EncodingError.outOfStack(model) }
        try write(to: encoder) { try $0.write(root: model) }
    }

    private static func write(to encoder: any Encoder, writeOutline: (EncodingSession) throws -> Void) throws {
        let relay = ForeignEncoding(encoder)
        let outline = try relay.outline(by: writeOutline)
        if relay.ownValues.count == 1, try outline.expand() == .object, outline.children.isEmpty {
            var container = encoder.singleValueContainer()
            return try container.encode(relay.ownValues[0])
        }
        let members = MemberEncoder(
            base: encoder, keys: try outline.expand() == .object ? Set(outline.keys) : nil, tags: relay.tags)
        if !relay.ownValues.isEmpty { try members.check() }
        try Filled(outline: outline, values: relay.values).encode(to: encoder)
        for value in relay.ownValues { try members.encode(value) }
    }

    func writeStandIn(for value: some Encodable, to session: EncodingSession) throws {
        values.append(handedOver(value, in: session))
        try session.tokens.write(Int64(values.count - 1))
    }

    func text(ofStandIn standIn: [UInt8]) throws -> [UInt8]? {
        try Int(standIn: standIn).map { try StreamEncoder().text(of: values[$0]) }
    }

    func add(_ tag: EnumTag, toStandIn standIn: [UInt8]) {
        if let index = Int(standIn: standIn) { values[index] = Tagged(value: values[index], tag: tag) }
    }

    /// Writes an object that has a tag somewhere inside, whether or not the value has that too.
    struct Tagged: Encodable {
        let value: any Encodable
        let tag: EnumTag

        func encode(to encoder: any Encoder) throws {
            try ForeignEncoding.write(to: encoder) { session in
                try session.writeRoot {
                    try session.writeModel { slot in
                        var map = MapWriter(session: session, serial: slot.serial)
                        try map.write(tag, to: JSONPath(tag.steps).description)
                        session.relay?.ownValues.append(value)
                    }
                }
            }
        }
    }

    func takeOwnValue(_ value: some Encodable, in session: EncodingSession) {
        ownValues.append(handedOver(value, in: session))
    }

    @inline(never)
    private func outline(by write: (EncodingSession) throws -> Void) throws -> Draft {
        let session = EncodingSession(EncodingRules(), relay: self)
        try write(session)
        return Draft(.text([UInt8](copying: session.tokens.buffer.bytes)))
    }

    private func handedOver(_ value: some Encodable, in session: EncodingSession) -> any Encodable {
        guard case .declared(let method) = DateForm(at: session.trail, coderNamesOne: false) else {
            return Dated(value: value, strategy: .automatic(nil))
        }
        return Dated(value: value, strategy: method)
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
        guard let index = Int(standIn: text) else { return Bool?.none }
        return values[index]
    }
}

extension Int {
    fileprivate init?(standIn text: [UInt8]) { self.init(String(decoding: text, as: UTF8.self)) }
}
