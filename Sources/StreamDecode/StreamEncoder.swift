#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Encodes models straight to bytes, with no tree in between. It takes the place of `JSONEncoder`.
///
///     let data = try StreamEncoder().encode(airports)
///     try StreamEncoder().encode(graph, to: .file(url))
///
/// What it writes, ``StreamDecoder`` reads back equal: the rules of a ``CustomizesDecoding`` model apply in reverse.
///
/// A model that misuses its containers fares differently than under `JSONEncoder`, which may trap or lose values:
///
/// - Two kinds of value in one place are an error. So is writing to a container after its model has returned, or from
///   inside a value that the container is encoding.
/// - An object or array that is given to a single-value container is joined with one that the model has already
///   written.
/// - If a model catches the error of a value that was half written, that half is gone.
/// - The `superEncoder`s of an array come in the order of the calls, and `count` includes them. If a key is written
///   while its `superEncoder` is alive, the later call wins.
public struct StreamEncoder: Sendable {
    var rules: EncodingRules = EncodingRules()

    /// Creates an encoder with the defaults of `JSONEncoder`.
    public init() {}

    /// Indentation, sorted keys and slashes, as for `JSONEncoder`. Unless they are sorted, keys come in the order in which
    /// they were encoded.
    public var outputFormatting: JSONEncoder.OutputFormatting {
        get { rules.formatting }
        set { rules.formatting = newValue }
    }

    /// How dates are written, unless their model has a strategy of its own. Besides Foundation's there is `.automatic`.
    ///
    /// Until it is set, every date inside a ``Mappable`` or ``Deserializable`` model or a ``Lenient`` property is ISO 8601.
    public var dateEncodingStrategy: JSONEncoder.DateEncodingStrategy {
        get { rules.dateStrategy ?? .deferredToDate }
        set { rules.dateStrategy = newValue }
    }

    /// How `Data` is written.
    public var dataEncodingStrategy: JSONEncoder.DataEncodingStrategy {
        get { rules.dataStrategy }
        set { rules.dataStrategy = newValue }
    }

    /// How infinity and NaN are written, if at all.
    public var nonConformingFloatEncodingStrategy: JSONEncoder.NonConformingFloatEncodingStrategy {
        get { rules.floatStrategy }
        set { rules.floatStrategy = newValue }
    }

    /// How the keys of models are changed.
    public var keyEncodingStrategy: JSONEncoder.KeyEncodingStrategy {
        get { rules.keyStrategy }
        set { rules.keyStrategy = newValue }
    }

    /// What models find in their encoder's `userInfo`.
    public var userInfo: [CodingUserInfoKey: any Sendable] {
        get { rules.userInfo }
        set { rules.userInfo = newValue }
    }

    /// The value as JSON.
    public func encode<T: Encodable>(_ value: T) throws -> Data {
        try EncodingSession.lend(rules) { session in
            try session.write(root: value)
            return session.takeData()
        }
    }

    func text(of value: some Encodable) throws -> [UInt8] {
        try EncodingSession.lend(rules) { session in
            try session.write(root: value)
            return [UInt8](copying: session.tokens.buffer.bytes)
        }
    }

    /// Writes the value to a file, pipe or stream, a megabyte at a time. If that fails, an existing file stays as it was.
    ///
    /// A model that writes a key twice, returns to an earlier container or catches an error is held in memory until it
    /// returns. If it has written more than 256 KB by then, that text may have left, and the call throws. Also held are
    /// a subclass whose paths may start as those of its superclass do, a model with both a path and a flattened model,
    /// and the keys of each open object.
    public func encode<T: Encodable>(_ value: T, to destination: JSONDestination) throws {
        let output = try destination.open(.lines)
        try output.writeDocument { try EncodingSession(rules).write(root: value, to: output) }
    }

    /// A value that needs a configuration, as JSON.
    public func encode<T: EncodableWithConfiguration>(_ value: T, configuration: T.EncodingConfiguration) throws -> Data
    {
        let session = EncodingSession(rules)
        try session.writeRoot {
            try session.writeModel(of: TypeEncoders.reference(forConfigured: T.self)) { slot in
                try value.encode(to: slot, configuration: configuration)
                try slot.checkWritten(asRoot: value)
            }
        }
        return session.takeData()
    }

    /// A value as JSON, with the configuration that a type provides.
    public func encode<T: EncodableWithConfiguration, Provider: EncodingConfigurationProviding>(
        _ value: T, configuration: Provider.Type
    ) throws -> Data where T.EncodingConfiguration == Provider.EncodingConfiguration {
        try encode(value, configuration: Provider.encodingConfiguration)
    }

    /// Records as chunks of bytes, for an upload or a response. Together they are what a ``RecordWriter`` writes.
    ///
    /// - Parameters:
    ///   - records: It is asked for records only as chunks are taken.
    ///   - format: How the records are laid out.
    ///   - minimumBytes: A chunk waits for records until it has this many bytes. By default each record leaves at once.
    public func chunks<Records: AsyncSequence>(
        of records: Records, format: RecordWriter.Format = .array, minimumBytes: Int = 1
    ) -> EncodedChunks<Records> where Records.Element: Encodable {
        EncodedChunks(records: records, rules: rules, format: format, minimumBytes: minimumBytes)
    }
}
