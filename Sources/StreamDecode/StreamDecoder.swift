#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Decodes JSON of any size into `Decodable` and ``Mappable`` models, in memory that does not grow with the input.
///
///     let airports = try StreamDecoder().decode([Airport].self, from: data)
///     try StreamDecoder().elements(Airport.self, from: .file(url)).forEach { print($0) }
///
/// With its default settings it gives the same results as `JSONDecoder`. It is a value: copy it, change the copy, and
/// share either between threads.
public struct StreamDecoder: Sendable {
    /// How keys are converted. The keys of dictionaries are left alone.
    public var keyDecodingStrategy: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys
    /// How `Data` is read.
    public var dataDecodingStrategy: JSONDecoder.DataDecodingStrategy = .base64
    /// Which strings stand for NaN and the infinities.
    public var nonConformingFloatDecodingStrategy: JSONDecoder.NonConformingFloatDecodingStrategy = .throw
    /// Values for the models to read while they decode.
    public var userInfo: [CodingUserInfoKey: any Sendable] = [:]
    /// How dates are read. Until one is set, `Decodable` models count seconds from 2001, as with `JSONDecoder`. Inside a
    /// ``Mappable`` or ``Deserializable`` model text is read too, and ``Mapper`` and ``Lenient`` use ``DateStrategy/automatic``.
    public var dateDecodingStrategy: DateStrategy = .unnamed
    /// Further rules that lead keys to properties.
    public var keyRules: [KeyRule] = []
    /// What may be repaired instead of thrown.
    public var leniency: Leniency = []
    /// What is refused although it could be read.
    public var strictness: Strictness = []
    /// Which extensions to JSON are accepted.
    public var syntax: SyntaxOptions = .trailingCommas
    /// Whether JSON5 is read, as `JSONDecoder` reads it. That takes in comments, trailing commas and `NaN`.
    ///
    /// Unlike the JSON5 standard, Foundation keeps an escaped line break in the string, and refuses `\0`, `\v`, a raw
    /// tab, needless escapes and Unicode's spaces. U+2028 does not end a comment. A ``JSONNumber`` holds `0xFF` as
    /// `255`.
    public var allowsJSON5: Bool = false
    /// Whether a document is an object even without its braces, as for `JSONDecoder`.
    ///
    /// It does not apply to `lines` and `values`, and such a document has no ``FilePart``s.
    public var assumesTopLevelDictionary: Bool = false
    /// Bounds on depth and sizes.
    public var limits: DecodingLimits = DecodingLimits()
    /// Which sources may be compressed. Any other refuses gzip and zstd, as `JSONDecoder` does.
    public var decompression: Decompression = .files
    /// The parser: `.yajl` where that is linked, and otherwise ``ParserKind/builtIn``, which is faster.
    public var parser: ParserKind = .standard
    /// Whether large input may be parsed by yajl, and an archive decompressed, on other threads. Models are still built on the
    /// caller's.
    public var parsesAhead: Bool = true
    /// How many threads a parallel stream uses, the caller's among them, from 1 to 256. Its memory grows with them. With
    /// nil there is one for each core: up to 16 for whole lines of JSON Lines, and 8 for other records.
    public var maxThreads: Int?
    /// Called for each repair, in order, on the caller's thread. ``RepairLog/record(_:)`` fits here.
    public var onRepair: (@Sendable (Repair) -> Void)?
    /// Called after each chunk that is read, on the caller's thread.
    public var onProgress: (@Sendable (DecodingProgress) -> Void)?

    var tuning: Tuning = Tuning()
    /// False if the text was written from a value, so that its lines and columns would tell nobody anything.
    var isUsersText: Bool = true

    /// Creates a decoder that behaves like `JSONDecoder()`.
    public init() {}

    /// A decoder with every lenient rule and automatic dates.
    public static var lenient: StreamDecoder {
        var decoder = StreamDecoder()
        decoder.leniency = .all
        decoder.dateDecodingStrategy = .automatic
        return decoder
    }

    /// A decoder for input from strangers: it has every kind of ``Strictness``, takes plain JSON only, and unpacks nothing.
    public static var strict: StreamDecoder {
        var decoder = StreamDecoder()
        (decoder.strictness, decoder.syntax, decoder.decompression) = (
            [.exactTypes, .knownKeys, .uniqueKeys], [], .never
        )
        return decoder
    }

    var readingOptions: ReadingOptions {
        ReadingOptions(
            parser: parser, syntax: allowsJSON5 ? syntax.union(.ofJSON5) : syntax, allowsJSON5: allowsJSON5,
            rootBraces: assumesTopLevelDictionary ? .optional : .required, limits: limits.clamped,
            parsesAhead: parsesAhead,
            decompression: decompression, decompressesAhead: parsesAhead,
            brokenLines: leniency.contains(.skipInvalidElements) ? .skipped : .refused,
            splitsSharedLines: leniency.contains(.skipInvalidElements), convertsShapes: leniency.contains(.coerceTypes),
            replacesInvalidUnicode: leniency.contains(.replaceInvalidUnicode), onProgress: onProgress,
            isUsersText: isUsersText, tuning: tuning)
    }

    /// The same decoder for input that is handed to it, or whose caller does nothing but parse.
    var withoutThreads: StreamDecoder {
        var decoder = self
        decoder.parsesAhead = false
        return decoder
    }

    func makeSession(for framing: Framing = .document, decoders: TypeDecoders = .shared, options: ReadingOptions)
        -> Session
    {
        let rules = DecodingRules(
            keyStrategy: keyDecodingStrategy, dataStrategy: dataDecodingStrategy,
            floatStrategy: nonConformingFloatDecodingStrategy, dateStrategy: dateDecodingStrategy, userInfo: userInfo,
            keyRules: keyRules, leniency: leniency, strictness: strictness, onRepair: onRepair)
        return Session(
            decoders: decoders, rules: rules, options: options, pathsStartWithRecord: framing != .document)
    }

    /// Throws for a malformed literal among the paths of the settings.
    func validate() throws {
        for rule in keyRules { try rule.path?.validate() }
    }
}
