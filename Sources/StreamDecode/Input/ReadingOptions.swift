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
