import Foundation

extension StreamDecoder {
    /// Decodes one value from bytes in memory, exactly as `JSONDecoder` is called.
    public func decode<T: Decodable>(_ type: T.Type, from data: Data) throws -> T {
        try decode(type, from: .data(data))
    }

    /// Decodes the value at a path from bytes in memory.
    public func decode<T: Decodable>(_ type: T.Type, from data: Data, at path: JSONPath) throws -> T {
        try decode(type, from: .data(data), at: path)
    }

    /// Decodes one value. Containers too large for the window are streamed, so this costs the model and a few MB.
    ///
    /// At the root the whole input is checked. Below it, reading stops at the end of the value.
    public func decode<T: Decodable>(_ type: T.Type, from source: JSONSource, at path: JSONPath = .root) throws -> T {
        try ValueDecoding(self, source: source.open, path: path).decode { try $0.decode(type) }
    }

    /// Decodes one value that needs a configuration.
    public func decode<T: DecodableWithConfiguration>(
        _ type: T.Type, from source: JSONSource, at path: JSONPath = .root, configuration: T.DecodingConfiguration
    ) throws -> T {
        try ValueDecoding(self, source: source.open, path: path).decode { node in
            try Plans.shared.plan(forConfigured: type).build(from: node) {
                try T(from: $0, configuration: configuration)
            }
        }
    }

    /// Decodes one value that needs a configuration from bytes in memory.
    public func decode<T: DecodableWithConfiguration>(
        _ type: T.Type, from data: Data, configuration: T.DecodingConfiguration
    ) throws -> T {
        try decode(type, from: .data(data), configuration: configuration)
    }

    /// Decodes one value from bytes in memory, with the configuration that a type provides.
    public func decode<T: DecodableWithConfiguration, Provider: DecodingConfigurationProviding>(
        _ type: T.Type, from data: Data, configuration: Provider.Type
    ) throws -> T where T.DecodingConfiguration == Provider.DecodingConfiguration {
        try decode(type, from: data, configuration: Provider.decodingConfiguration)
    }
}
