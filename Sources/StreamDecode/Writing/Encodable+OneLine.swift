#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension Deserializable where Self: Encodable {
    /// The model as JSON, with sorted keys, and dates in ISO 8601 with the fraction that reads back as the same date.
    ///
    /// A ``CustomizesDecoding`` model has its keys and dates written as its own rules read them.
    public func toJSONString(prettyPrint: Bool = false) throws -> String { try jsonText(prettyPrint: prettyPrint) }

    #if FULL_FOUNDATION
    /// The model as a dictionary of plain values, with dates as ``toJSONString(prettyPrint:)`` writes them.
    public func toDictionary() throws -> [String: Any] { try plainDictionary() }
    #endif
}

extension Mappable where Self: Encodable {
    /// The model as JSON, with sorted keys, and dates in ISO 8601 with the fraction that reads back as the same date.
    ///
    /// A ``CustomizesDecoding`` model has its keys and dates written as its own rules read them.
    @_disfavoredOverload
    public func toJSONString(prettyPrint: Bool = false) throws -> String { try jsonText(prettyPrint: prettyPrint) }

    #if FULL_FOUNDATION
    /// The model as a dictionary of plain values, with dates as ``toJSONString(prettyPrint:)`` writes them.
    @_disfavoredOverload
    public func toDictionary() throws -> [String: Any] { try plainDictionary() }
    #endif
}

extension Array where Element: Deserializable & Encodable {
    /// The models as a JSON array, written as each model's own `toJSONString(prettyPrint:)` writes it.
    public func toJSONString(prettyPrint: Bool = false) throws -> String { try jsonText(prettyPrint: prettyPrint) }
}

extension Array where Element: Mappable & Encodable {
    /// The models as a JSON array, written as each model's own `toJSONString(prettyPrint:)` writes it.
    @_disfavoredOverload
    public func toJSONString(prettyPrint: Bool = false) throws -> String { try jsonText(prettyPrint: prettyPrint) }
}

extension Encodable {
    fileprivate func jsonText(prettyPrint: Bool) throws -> String {
        var rules = EncodingRules(dateStrategy: .automatic)
        rules.formatting = [.sortedKeys, .withoutEscapingSlashes, prettyPrint ? .prettyPrinted : []]
        return try EncodingSession.lend(rules) { session in
            // In an optional, since a model that writes nothing is then an empty object and no error.
            try session.write(root: Optional(self))
            return String(decoding: session.tokens.buffer.bytes, as: UTF8.self)
        }
    }

    #if FULL_FOUNDATION
    fileprivate func plainDictionary() throws -> [String: Any] {
        let value = try StreamDecoder().decode(JSONValue.self, from: .string(try jsonText(prettyPrint: false)))
        guard let members = value.objectValue else {
            let context = EncodingError.Context(
                codingPath: [], debugDescription: "\(Self.self) does not encode as an object.")
            throw EncodingError.invalidValue(self, context)
        }
        return members.anyValue
    }
    #endif
}
