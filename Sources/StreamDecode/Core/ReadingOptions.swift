/// The settings that turn bytes into events, whatever the model.
struct ReadingOptions: Sendable {
    var parser: ParserKind = .standard
    var syntax: SyntaxOptions = .trailingCommas
    var limits: DecodingLimits = DecodingLimits()
    var parsesAhead: Bool = false
    var skipsBrokenLines: Bool = false
    var replacesInvalidUnicode: Bool = false
    var onProgress: (@Sendable (DecodingProgress) -> Void)?
    var tuning: Tuning = Tuning()
}
