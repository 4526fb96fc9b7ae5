/// A collection or wrapper, whose type encoder is made from those of the types inside it.
///
/// Only a cast finds these conformances, so they all stand in this file.
protocol HasTypeEncoder {
    /// A `TypeEncoder<Self>`, or nil to leave the type to its `encode(to:)`.
    static func makeEncoder() -> AnyTypeEncoder?
}

extension Array: HasTypeEncoder where Element: Encodable {
    static func makeEncoder() -> AnyTypeEncoder? { ArrayEncoder<Element>() }
}

extension Set: HasTypeEncoder where Element: Encodable {
    static func makeEncoder() -> AnyTypeEncoder? { SetEncoder<Element>() }
}

extension Optional: HasTypeEncoder where Wrapped: Encodable {
    static func makeEncoder() -> AnyTypeEncoder? { OptionalEncoder<Wrapped>() }
}

extension Dictionary: HasTypeEncoder where Key: Encodable, Value: Encodable {
    static func makeEncoder() -> AnyTypeEncoder? {
        if Key.self == String.self { return DictionaryEncoder<String, Value>(followsKeyStrategy: false) { $0 } }
        if Key.self == Int.self { return DictionaryEncoder<Int, Value>(followsKeyStrategy: true) { String($0) } }
        return isWrittenAsPairs ? PairsEncoder<Key, Value>() : nil
    }
}

extension OrderedEntries: HasTypeEncoder where Value: Encodable {
    static func makeEncoder() -> AnyTypeEncoder? { EntriesEncoder<Value>() }
}

extension Lenient: HasTypeEncoder where Value: Encodable {
    static func makeEncoder() -> AnyTypeEncoder? { TypeEncoder<Lenient>(isLenient: true) }
}

private final class ArrayEncoder<Element: Encodable>: TypeEncoder<[Element]> {
    private let element: TypeCache.Reference<TypeEncoder<Element>> = TypeEncoders.reference(for: Element.self)

    override func write(_ elements: [Element], to session: EncodingSession) throws {
        try element.with { try $0.write(elements: elements, to: session) }
    }

    @specialized(where Element == Double)
    override func write(elements rows: [[Element]], to session: EncodingSession) throws {
        let encoder = element.object
        @inline(__always) func each(_ row: [Element]) throws { try encoder.write(elements: row, to: session) }
        try session.write(rows, each: each)
    }
}

private final class SetEncoder<Element: Hashable & Encodable>: EncodableEncoder<Set<Element>> {
    override func write(_ elements: Set<Element>, to session: EncodingSession) throws {
        guard session.rules.edit != nil else { return try super.write(elements, to: session) }
        // Two equal sets may have their elements in different orders.
        let texts = try elements.map { element in
            try session.text(atDepth: session.tokens.depth + 1) { try session.write(element) }
        }
        try session.write(texts: texts.sorted { $0.lexicographicallyPrecedes($1) })
    }
}

private final class OptionalEncoder<Wrapped: Encodable>: TypeEncoder<Wrapped?> {
    private let wrapped: TypeCache.Reference<TypeEncoder<Wrapped>> = TypeEncoders.reference(for: Wrapped.self)

    override func write(_ value: Wrapped?, to session: EncodingSession) throws {
        guard let value else { return try session.tokens.writeNull() }
        try wrapped.with { try $0.write(value, to: session) }
    }
}

private final class DictionaryEncoder<Key: Hashable & Encodable, Value: Encodable>: TypeEncoder<[Key: Value]> {
    private let value: TypeCache.Reference<TypeEncoder<Value>> = TypeEncoders.reference(for: Value.self)
    /// Foundation spares only keys that are strings.
    private let followsKeyStrategy: Bool
    private let text: (Key) -> String

    init(followsKeyStrategy: Bool, text: @escaping (Key) -> String) {
        self.followsKeyStrategy = followsKeyStrategy
        self.text = text
    }

    override func keys(of members: [Key: Value]) -> [String]? { members.keys.map(text) }

    override func write(membersOf members: [Key: Value], to writer: inout _DirectWriter) throws {
        try writer.handOver(at: .index(0)) { try write(entriesOf: members, to: $0) }
    }

    @specialized(where Key == String, Value == String)
    override func write(_ members: [Key: Value], to session: EncodingSession) throws {
        if followsKeyStrategy, !session.rules.keepsKeys { return try super.write(members, to: session) }
        try session.writeContainer(.object) { try write(entriesOf: members, to: session) }
    }

    @inline(__always)
    private func write(entriesOf members: [Key: Value], to session: EncodingSession) throws {
        func write(_ key: String, _ member: Value) throws {
            try session.writeEntry(key) { try value.with { try $0.write(member, to: session) } }
        }
        guard session.sortsKeys || session.rules.edit != nil else {
            // For a pair or an optional, generic code would look up metadata.
            var index = members.startIndex
            while index != members.endIndex {
                try write(text(members.keys[index]), members.values[index])
                members.formIndex(after: &index)
            }
            return
        }
        let (keys, values) = (members.keys.map(text), Array(members.values))
        for position in keys.indices.sorted(by: { keys[$0].precedesAsKey(keys[$1]) }) {
            try write(keys[position], values[position])
        }
    }
}

private final class EntriesEncoder<Value: Encodable>: TypeEncoder<OrderedEntries<Value>> {
    private let value: TypeCache.Reference<TypeEncoder<Value>> = TypeEncoders.reference(for: Value.self)

    override func keys(of entries: OrderedEntries<Value>) -> [String]? { entries.keys }

    override func write(membersOf entries: OrderedEntries<Value>, to writer: inout _DirectWriter) throws {
        try writer.handOver(at: .index(0)) { try write(entriesOf: entries, to: $0) }
    }

    @specialized(where Value == RawJSON)
    override func write(_ entries: OrderedEntries<Value>, to session: EncodingSession) throws {
        @inline(__always) func writeAll() throws { try write(entriesOf: entries, to: session) }
        try session.writeContainer(.object, writeAll)
    }

    @inline(__always)
    private func write(entriesOf entries: OrderedEntries<Value>, to session: EncodingSession) throws {
        let (keys, encoder) = (entries.keys, value.object)
        session.hasOrderedKeys = true
        @inline(__always) func writeEntry(_ position: Int, _ member: Value) throws {
            @inline(__always) func writeValue() throws { try encoder.write(member, to: session) }
            try session.writeEntry(keys[position], writeValue)
        }
        try entries.values.forEachInPlace(writeEntry)
    }
}

/// Writes a dictionary that the standard library would write as an array of keys and values. Inside one of the library's
/// own models it is an object, if its keys allow that.
final class PairsEncoder<Key: Hashable & Encodable, Value: Encodable>: TypeEncoder<[Key: Value]> {
    override func write(_ pairs: [Key: Value], to session: EncodingSession) throws {
        func json(for key: Key) throws -> [UInt8] { try session.text(atDepth: 0) { try session.write(key) } }
        guard session.trail.isInOwnModel, let members = try pairs.keyedByText(json) else {
            guard session.rules.edit != nil else { return try super.write(pairs, to: session) }
            // Two equal dictionaries may have their pairs in different orders.
            let texts = try pairs.map { pair in
                try [json(for: pair.key), session.text(atDepth: 0) { try session.write(pair.value) }]
            }
            return try session.write(texts: Array(texts.sorted { $0[0].lexicographicallyPrecedes($1[0]) }.joined()))
        }
        try session.write(members)
    }
}

extension Dictionary {
    static var isWrittenAsPairs: Bool {
        guard Key.self != String.self, Key.self != Int.self else { return false }
        guard #available(macOS 12.3, iOS 15.4, tvOS 15.4, watchOS 8.5, *) else { return true }
        return !(Key.self is any CodingKeyRepresentable.Type)
    }

    /// The same values under the keys of an object, or nil if `PairsDecoder` would not read those back.
    func keyedByText(_ json: (Key) throws -> [UInt8]) throws -> [String: Value]? {
        // Any other type may read the string "7" too, and as another value than the number.
        let hasOneKind = Key.self is any JSONScalar.Type || Key.self is any RawRepresentable.Type
        var members = [String: Value](minimumCapacity: count)
        for (key, value) in self {
            let text = try json(key)
            let isNumber = text[0].isDigit || text[0] == UInt8(ascii: "-")
            guard text[0] == UInt8(ascii: "\"") || isNumber && hasOneKind else { return nil }
            members.updateValue(value, forKey: try String(scalarJSON: text))
        }
        return members.count == count ? members : nil
    }
}
