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
