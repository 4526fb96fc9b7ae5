/// What the decoder may repair instead of throwing. Each repair goes to ``StreamDecoder/onRepair``.
public struct Leniency: OptionSet, Hashable, Sendable {
    /// The bits of the set.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) {
        self.rawValue = rawValue
    }

    /// Converts between scalars, such as `"18"` to 18, and between shapes, such as a lone value to an array of one.
    public static var coerceTypes: Leniency { Leniency(rawValue: 1 << 0) }
    /// Gives a default to a property that is absent, null or not convertible.
    public static var fillDefaults: Leniency { Leniency(rawValue: 1 << 1) }
    /// Drops an array element, dictionary entry, streamed record or line that cannot be decoded.
    public static var skipInvalidElements: Leniency { Leniency(rawValue: 1 << 2) }
    /// Reads a model, array or dictionary out of a string that holds its JSON.
    public static var embeddedJSON: Leniency { Leniency(rawValue: 1 << 3) }
    /// Reads invalid UTF-8 and broken surrogates as U+FFFD.
    public static var replaceInvalidUnicode: Leniency { Leniency(rawValue: 1 << 4) }

    /// Gives a default to a property that is absent or null. One that is there but cannot be read is an error, unless
    /// ``fillDefaults`` is set too.
    public static var fillMissing: Leniency { Leniency(rawValue: 1 << 5) }

    /// Reads an unknown value of a ``CaseDefaultable`` enum as its default case, and repairs nothing else.
    public static var useDefaultCases: Leniency { Leniency(rawValue: 1 << 6) }

    /// Every rule but ``fillMissing`` and ``useDefaultCases``, which ``fillDefaults`` goes beyond.
    public static var all: Leniency {
        [.coerceTypes, .fillDefaults, .skipInvalidElements, .embeddedJSON, .replaceInvalidUnicode]
    }
}
