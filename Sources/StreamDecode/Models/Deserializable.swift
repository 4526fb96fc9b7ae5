#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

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
