#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension Deserializable where Self: Encodable {
    /// The model as JSON, as ``StreamEncoder`` writes it with sorted keys and without escaping slashes.
    public func toJSONString(prettyPrint: Bool = false) throws -> String { try jsonText(prettyPrint: prettyPrint) }

    #if FULL_FOUNDATION
    /// The model as a dictionary of plain values, with dates as ``toJSONString(prettyPrint:)`` writes them.
    public func toDictionary() throws -> [String: Any] { try plainDictionary() }
    #endif
}

extension Mappable where Self: Encodable {
    /// The model as JSON, as ``StreamEncoder`` writes it with sorted keys and without escaping slashes.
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
        var encoder = StreamEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes, prettyPrint ? .prettyPrinted : []]
        // In an optional, since a model that writes nothing is then an empty object and no error.
        return String(decoding: try encoder.text(of: Optional(self)), as: UTF8.self)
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
