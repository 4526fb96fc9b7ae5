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
