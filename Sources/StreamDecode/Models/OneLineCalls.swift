#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension Mappable {
    /// Decodes the model from JSON text.
    public init(JSONString text: String, decoder: StreamDecoder = StreamDecoder()) throws {
        self = try decoder.decode(Self.self, from: .string(text))
    }

    /// Decodes the model from JSON bytes.
    public init(JSONData data: Data, decoder: StreamDecoder = StreamDecoder()) throws {
        self = try decoder.decode(Self.self, from: data)
    }

    /// Decodes the model from a dictionary of plain values.
    public init(JSON dictionary: [String: Any], decoder: StreamDecoder = StreamDecoder()) throws {
        try self.init(JSONObject: dictionary, decoder: decoder)
    }

    /// Decodes the model from any plain value, such as `JSONSerialization` returns.
    public init(JSONObject object: Any, decoder: StreamDecoder = StreamDecoder()) throws {
        self = try decoder.decode(Self.self, from: .object(object))
    }
}

extension Array where Element: Mappable {
    /// Decodes the models from JSON text.
    public init(JSONString text: String, decoder: StreamDecoder = StreamDecoder()) throws {
        self = try decoder.decode(Self.self, from: .string(text))
    }

    /// Decodes the models from JSON bytes.
    public init(JSONData data: Data, decoder: StreamDecoder = StreamDecoder()) throws {
        self = try decoder.decode(Self.self, from: data)
    }
}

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

extension JSONValue {
    /// Creates a value from dictionaries and arrays of strings, numbers, Booleans and nulls. Anything else throws.
    public init(any value: Any) throws {
        self = try StreamDecoder().forValues.decode(JSONValue.self, from: .object(value))
    }

    /// Decodes a model from this value.
    public func decode<T: Decodable>(_ type: T.Type, decoder: StreamDecoder = StreamDecoder()) throws -> T {
        try decoder.forValues.decode(type, from: .string(description))
    }
}

extension StreamDecoder {
    /// A `JSONValue` can hold NaN, and need not be an object.
    fileprivate var forValues: StreamDecoder {
        var decoder = self
        decoder.syntax.insert(.nonFiniteNumbers)
        (decoder.assumesTopLevelDictionary, decoder.isUsersText) = (false, false)
        return decoder
    }
}

extension Deserializable {
    /// Decodes the model from JSON text, or from the value at a path in it.
    public static func deserialize(json: String, at path: JSONPath = .root, decoder: StreamDecoder = .lenient) throws
        -> Self
    {
        try decoder.decode(Self.self, from: .string(json), at: path)
    }

    /// Decodes the model from JSON bytes, or from the value at a path in them.
    public static func deserialize(data: Data, at path: JSONPath = .root, decoder: StreamDecoder = .lenient) throws
        -> Self
    {
        try decoder.decode(Self.self, from: data, at: path)
    }

    /// Decodes the model from a dictionary of plain values, or from the value at a path in it.
    public static func deserialize(dict: [String: Any], at path: JSONPath = .root, decoder: StreamDecoder = .lenient)
        throws
        -> Self
    {
        try decoder.decode(Self.self, from: .object(dict), at: path)
    }
}

extension Array where Element: Deserializable {
    /// Decodes the models from JSON text, or from the value at a path in it.
    public static func deserialize(json: String, at path: JSONPath = .root, decoder: StreamDecoder = .lenient) throws
        -> [Element]
    {
        try decoder.decode(Self.self, from: .string(json), at: path)
    }

    /// Decodes the models from JSON bytes, or from the value at a path in them.
    public static func deserialize(data: Data, at path: JSONPath = .root, decoder: StreamDecoder = .lenient) throws
        -> [Element]
    {
        try decoder.decode(Self.self, from: data, at: path)
    }

    /// Decodes the models from an array of plain values.
    public static func deserialize(array: [Any], decoder: StreamDecoder = .lenient) throws -> [Element] {
        try decoder.decode(Self.self, from: .object(array))
    }

    /// Decodes the models at a path in a dictionary of plain values.
    public static func deserialize(dict: [String: Any], at path: JSONPath, decoder: StreamDecoder = .lenient) throws
        -> [Element]
    {
        try decoder.decode(Self.self, from: .object(dict), at: path)
    }
}
