/// The settings that turn bytes into events, whatever the model.
struct ReadingOptions: Sendable {
    var parser: ParserKind = .standard
    var syntax: SyntaxOptions = .trailingCommas
    var allowsJSON5: Bool = false
    /// For a whole document. Only what starts a parser on one passes it on.
    var rootBraces: RootBraces = .required
    var limits: DecodingLimits = DecodingLimits()
    var parsesAhead: Bool = false
    var decompressesAhead: Bool = false
    var skipsBrokenLines: Bool = false
    var convertsShapes: Bool = false
    var replacesInvalidUnicode: Bool = false
    var onProgress: (@Sendable (DecodingProgress) -> Void)?
    /// Empty unless the source is an object.
    var standIns: [StandIn] = []
    /// False if the text was written from a value, so that its lines and columns would tell nobody anything.
    var isUsersText: Bool = true
    var tuning: Tuning = Tuning()

    /// Whether `SyntaxOptions.surroundingText` can apply to a document.
    var mayHaveProse: Bool { isUsersText && rootBraces == .required }
}
