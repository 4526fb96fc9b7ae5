/// The settings that turn bytes into events, whatever the model.
struct ReadingOptions: Sendable {
    /// What becomes of a line of JSON Lines that is not JSON.
    enum BrokenLines {
        case refused
        /// It is dropped, unless it shows that the input is no JSON Lines at all.
        case skipped
        /// It is a record, for a type that can hold its error.
        case handedOver
    }

    var parser: ParserKind = .standard
    var syntax: SyntaxOptions = .trailingCommas
    var allowsJSON5: Bool = false
    /// For a whole document. Only what starts a parser on one passes it on.
    var rootBraces: RootBraces = .required
    var limits: DecodingLimits = DecodingLimits()
    var parsesAhead: Bool = false
    var decompression: Decompression = .files
    var decompressesAhead: Bool = false
    var brokenLines: BrokenLines = .refused
    /// Whether several objects on one line are so many records.
    var splitsSharedLines: Bool = false
    var convertsShapes: Bool = false
    var replacesInvalidUnicode: Bool = false
    var onProgress: (@Sendable (DecodingProgress) -> Void)?
    /// Empty unless the source is an object.
    var standIns: [StandIn] = []
    /// Nil unless the source is server-sent events.
    var eventIDs: EventIDs?
    /// False if the text was written from a value, so that its lines and columns would tell nobody anything.
    var isUsersText: Bool = true
    var tuning: Tuning = Tuning()

    /// Whether `SyntaxOptions.surroundingText` can apply to a document.
    var mayHaveProse: Bool { isUsersText && rootBraces == .required }
}

/// Whether the root may be an object whose braces are not written.
enum RootBraces {
    /// The root is any value, as in JSON.
    case required
    /// The root is an object, and its first token tells which kind.
    case optional
    /// The root has begun without a brace, so it ends with the input.
    case absent
}

/// Sizes that change speed and memory but never a result. Tests shrink them to reach every regime with small input.
struct Tuning: Sendable {
    /// How much is read at a time: small enough for a chunk and its events to stay in the L2 cache.
    var chunkBytes: Int = 64 << 10
    /// The size past which `decode` streams a container instead of holding it.
    var windowBytes: Int = 256 << 10
    /// The size past which a record's events are not kept until it is known to be within the limit.
    var heldRecordBytes: Int = 4 << 20
    /// How much input it takes for a thread to be worth starting.
    var threadThresholdBytes: Int = 256 << 10
    /// How large an input must be for its parser to move to a thread, or nil for the parser's own figure.
    var parseAheadBytes: Int?
    /// The number of cores to assume, or nil to ask the system.
    var cores: Int?
    /// Where the text must end, so that no sum of offsets and limits overflows. Only a 32-bit system gets there.
    var maxTextBytes: Int = .max / 4

    var usableCores: Int { cores ?? Cores.usable }
}
