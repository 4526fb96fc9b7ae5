/// What the decoder may repair instead of throwing. Each repair goes to ``StreamDecoder/onRepair``.
public struct Leniency: OptionSet, Hashable, Sendable {
    /// The bits of the set.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) {
        self.rawValue = rawValue
    }

    /// Converts between scalars, such as `"18"` to 18, and between shapes, such as a lone value to an array of one.
    ///
    /// It never invents a record. So `""`, null, and an object with none of the model's keys do not become an array of
    /// one. At the end of a path with a wildcard, the records are converted as a property's array is, and such a value
    /// is held whole. An object is also read as a dictionary whose keys are an enum or the like.
    public static var coerceTypes: Leniency { Leniency(rawValue: 1 << 0) }
    /// Gives a default to a property that is absent, null or not convertible.
    ///
    /// An optional model is nil if its object has keys, but none of the model's. To learn those, its initialiser may
    /// run once more. The empty `Date` is 2001-01-01, and the empty ``JSONValue`` is null. A value for a property that
    /// a subclass adds, and that no initialiser reads, is a repair.
    public static var fillDefaults: Leniency { Leniency(rawValue: 1 << 1) }
    /// Drops an array element, dictionary entry, streamed record or line that cannot be decoded.
    ///
    /// In `[T?]` the element becomes nil. Nothing is dropped from an unkeyed container that a model steps through by
    /// hand.
    ///
    /// `lines` also passes the zero bytes that a crash leaves, and takes `{"n":1},` and `{"n":2}{"n":3}` for records
    /// unless the line is indented. Input of which no line is JSON still ends with the error of its first line.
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

/// The lenient rules in force at one value.
///
/// They start as the decoder's `Leniency`. On the way down a `Mapper` or `@Lenient` adds some, and `StrictlyDecoded`
/// takes them away.
struct LenientRules: OptionSet, Hashable {
    let rawValue: UInt8

    static var converts: LenientRules { LenientRules(rawValue: 1 << 0) }
    static var readsEmbeddedJSON: LenientRules { LenientRules(rawValue: 1 << 1) }
    /// A value that is absent or null gets a default.
    static var fillsMissing: LenientRules { LenientRules(rawValue: 1 << 2) }
    /// So does one that is there but cannot be read. It never comes without `fillsMissing`.
    static var fillsUnreadable: LenientRules { LenientRules(rawValue: 1 << 3) }
    static var skipsElements: LenientRules { LenientRules(rawValue: 1 << 4) }
    static var replacesUnicode: LenientRules { LenientRules(rawValue: 1 << 5) }
    /// Where no strategy is named, a number that stands for a date is Unix time.
    static var guessesDates: LenientRules { LenientRules(rawValue: 1 << 6) }
    static var usesDefaultCases: LenientRules { LenientRules(rawValue: 1 << 7) }

    static var conversions: LenientRules { [.converts, .readsEmbeddedJSON] }
    static var defaults: LenientRules { [.fillsMissing, .fillsUnreadable, .usesDefaultCases] }
    /// The rules that make a type accept a value of another type. `StrictlyDecoded` switches these off.
    static var repairs: LenientRules { [.conversions, .defaults, .skipsElements] }

    /// Whether a scalar property that fails may be converted or get a default.
    var repairsProperties: Bool { !isDisjoint(with: [.converts, .fillsMissing]) }

    /// Whether a value that cannot be used gets a default.
    func fills(missing isMissing: Bool) -> Bool { contains(isMissing ? .fillsMissing : .fillsUnreadable) }
}

extension LenientRules {
    init(_ leniency: Leniency) {
        self = []
        if leniency.contains(.coerceTypes) { insert(.converts) }
        if leniency.contains(.embeddedJSON) { insert(.readsEmbeddedJSON) }
        if leniency.contains(.fillMissing) { insert(.fillsMissing) }
        if leniency.contains(.fillDefaults) { insert(.defaults) }
        if leniency.contains(.useDefaultCases) { insert(.usesDefaultCases) }
        if leniency.contains(.skipInvalidElements) { insert(.skipsElements) }
        if leniency.contains(.replaceInvalidUnicode) { insert(.replacesUnicode) }
    }
}
