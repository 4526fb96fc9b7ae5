/// The lenient rules in force at one value.
///
/// The lowest bits hold for the value itself. The next as many are what the properties of a model start from, so that
/// a `Mapper` can convert its own fields without making the models inside them lenient. The rest hold for both.
struct Mode: OptionSet {
    let rawValue: UInt32

    private static var width: UInt32 { 9 }
    private static var ownBits: UInt32 { 1 << width - 1 }

    static var converts: Mode { Mode(bitsOf: .coerceTypes) }
    /// A value that is there but unreadable gets a default. It never comes without `fillsMissing`.
    static var fillsUnreadable: Mode { Mode(bitsOf: .fillDefaults) }
    static var fillsMissing: Mode { Mode(bitsOf: .fillMissing) }
    static var skipsElements: Mode { Mode(bitsOf: .skipInvalidElements) }
    static var readsEmbeddedJSON: Mode { Mode(bitsOf: .embeddedJSON) }
    static var replacesUnicode: Mode { Mode(bitsOf: .replaceInvalidUnicode) }
    /// Dates are automatic unless the decoder names a strategy.
    static var guessesDates: Mode { Mode(rawValue: 1 << 6) }
    /// Dates follow the strategy that the enclosing `Mapper` set.
    static var usesFieldDates: Mode { Mode(rawValue: 1 << 7) }
    /// A `Mapper` reads the value, or the collection that it is in.
    static var isMapped: Mode { Mode(rawValue: 1 << 8) }

    /// Inside a `StrictlyDecoded` type, where no rule can be switched back on.
    static var sealed: Mode { Mode(rawValue: 1 << 18) }
    /// Inside a nested container, whose keys are not the model's properties.
    static var hidesDeclaredDefaults: Mode { Mode(rawValue: 1 << 19) }
    /// The decoder's key strategy or rules, or a rule with a path of some model around the value, may apply.
    static var renamesKeys: Mode { Mode(rawValue: 1 << 20) }
    /// The nearest model has key rules of its own.
    static var hasOwnKeyRules: Mode { Mode(rawValue: 1 << 21) }
    /// The value, or one around it, has a `KeyWatch`.
    static var isWatched: Mode { Mode(rawValue: 1 << 22) }
    /// The value is that of MongoDB's `$date`.
    static var isExtendedDate: Mode { Mode(rawValue: 1 << 23) }
    /// A stream has met the value where it expected a container of records.
    static var isMisshapen: Mode { Mode(rawValue: 1 << 24) }
    /// The value lies in an object that is read as a list, since its keys are indices.
    static var isInsideList: Mode { Mode(rawValue: 1 << 25) }
    /// The value is a number, which one of MongoDB's wrappers has as a string.
    static var isExtendedNumber: Mode { Mode(rawValue: 1 << 26) }
    /// The nearest model has a date strategy of its own.
    static var hasOwnDates: Mode { Mode(rawValue: 1 << 27) }

    static var conversions: Mode { [.converts, .readsEmbeddedJSON] }
    static var defaults: Mode { [.fillsUnreadable, .fillsMissing] }
    /// What keeps an object from being searched by the bytes of its keys alone.
    static var indexesKeys: Mode { [.renamesKeys, .hasOwnKeyRules, .isWatched] }
    /// What ends where another model begins.
    static var ofOneModel: Mode { [.hidesDeclaredDefaults, .hasOwnKeyRules, .hasOwnDates] }
    private static var repairs: Mode { [.conversions, .defaults, .skipsElements] }

    init(rawValue: UInt32) {
        self.rawValue = rawValue
    }

    init(_ leniency: Leniency) {
        self.init(bitsOf: leniency.intersection([.all, .fillMissing]))
        if contains(.fillsUnreadable) { insert(.fillsMissing) }
    }

    private init(bitsOf leniency: Leniency) {
        self.rawValue = UInt32(truncatingIfNeeded: leniency.rawValue)
    }

    /// These rules, for the value and for everything inside it.
    var atEveryDepth: Mode { Mode(rawValue: rawValue | (rawValue & Self.ownBits) << Self.width) }
    var forProperties: Mode { Mode(rawValue: rawValue & ~Self.ownBits | (rawValue >> Self.width) & Self.ownBits) }
    /// Whether a scalar property that fails may be made up for.
    var repairsProperties: Bool { !isDisjoint(with: [.converts, .defaults]) }
    /// Whether an optional that is malformed is nil even without a lenient rule, as it is for a `Mapper`.
    var forgivesOptionals: Bool { contains(.isMapped) && isDisjoint(with: [.sealed, .fillsMissing]) }
    var strict: Mode { subtracting(Self.repairs.atEveryDepth).union(.sealed) }

    /// The rules under which nothing is dropped from the value, or put in, until a model inside it opens its keys.
    var keepingAll: Mode { subtracting([.skipsElements, .defaults, .isMapped]) }

    /// Whether a value that cannot be used gets a default.
    func fills(missing isMissing: Bool) -> Bool { contains(isMissing ? .fillsMissing : .fillsUnreadable) }

    func enabling(_ rules: Mode) -> Mode {
        contains(.sealed) ? union(rules).strict : union(rules)
    }
}
