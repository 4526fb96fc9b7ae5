#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension StreamDecoder {
    /// Decodes one value from bytes in memory, exactly as `JSONDecoder` is called.
    public func decode<T: Decodable>(_ type: T.Type, from data: Data) throws -> T {
        try decode(type, from: .data(data))
    }

    /// Decodes the value at a path from bytes in memory.
    public func decode<T: Decodable>(_ type: T.Type, from data: Data, at path: JSONPath) throws -> T {
        try decode(type, from: .data(data), at: path)
    }

    /// Decodes the value at a path from an array, a slice, a buffer or a string's `utf8`, without copying it.
    @_disfavoredOverload
    public func decode<T: Decodable>(_ type: T.Type, from bytes: some Collection<UInt8>, at path: JSONPath = .root)
        throws -> T
    {
        try DataInput.borrowing(bytes) { try decode(type, from: JSONSource(borrowing: $0), at: path) }
    }

    /// Decodes one value. The text is never held whole, so this takes the memory of the model and a few megabytes.
    ///
    /// At the root the whole input is checked. Below it, parsing stops at the end of the value.
    ///
    /// An archive is still unpacked to its end, for its checksum. A large object that is read by key costs a few words
    /// for each member. A value that the model returns to three times stays in memory until the model is done.
    public func decode<T: Decodable>(_ type: T.Type, from source: JSONSource, at path: JSONPath = .root) throws -> T {
        try decode(from: source, at: path) { try $0.decode(type, as: path.isRoot ? .bare : .selected) }
    }

    /// Decodes one value that needs a configuration.
    public func decode<T: DecodableWithConfiguration>(
        _ type: T.Type, from source: JSONSource, at path: JSONPath = .root, configuration: T.DecodingConfiguration
    ) throws -> T {
        try decode(from: source, at: path) { node in
            try TypeDecoders.shared.decoder(forConfigured: type).build(from: node) {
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

    private func decode<Value>(from source: JSONSource, at path: JSONPath, _ read: (Node) throws -> Value) throws
        -> Value
    {
        guard path.isRoot, onProgress == nil, let data = source.memory,
            data.count < min(tuning.chunkBytes, tuning.windowBytes), data.count <= limits.inputBytes
        else { return try decodeByReader(from: source, at: path, read) }
        try validate()
        let document = SmallDocument.take(for: self, byteCount: data.count)
        guard document.parse(data) else { return try decodeByReader(from: source, at: path, read) }
        let value = try document.decode(read)
        document.putBack()
        return value
    }

    @inline(never)
    private func decodeByReader<Value>(from source: JSONSource, at path: JSONPath, _ read: (Node) throws -> Value)
        throws -> Value
    {
        try ValueDecoding(self, source: source, path: path).decode(read)
    }
}

extension Node {
    /// Decodes a root that lies whole in its window.
    func decodeDocument<Value>(_ read: (Node) throws -> Value) throws -> Value {
        try session.checkingFinalError { try diagnosing { try read(ValueDecoding.asDocument(self)) } }
    }
}
