/// The lenient rules in force at one value.
///
/// The low byte holds for the value itself. The next byte is what the properties of a model start from, so that a
/// `Mapper` can convert its own fields without making the models inside them lenient.
struct Mode: OptionSet {
    let rawValue: UInt32

    static var converts: Mode { Mode(.coerceTypes) }
    static var fillsDefaults: Mode { Mode(.fillDefaults) }
    static var skipsElements: Mode { Mode(.skipInvalidElements) }
    static var readsEmbeddedJSON: Mode { Mode(.embeddedJSON) }
    static var replacesUnicode: Mode { Mode(.replaceInvalidUnicode) }
    /// Dates are automatic unless the decoder names a strategy.
    static var guessesDates: Mode { Mode(rawValue: 1 << 5) }
    /// Dates follow the strategy that the enclosing `Mapper` set.
    static var usesFieldDates: Mode { Mode(rawValue: 1 << 6) }
    /// Inside a `StrictlyDecoded` type, where no rule can be switched back on.
    static var sealed: Mode { Mode(rawValue: 1 << 16) }
    /// Inside a nested container, whose keys are not the model's properties.
    static var hidesDeclaredDefaults: Mode { Mode(rawValue: 1 << 17) }

    static var conversions: Mode { [.converts, .readsEmbeddedJSON] }
    private static var repairs: Mode { [.conversions, .fillsDefaults, .skipsElements] }

    init(rawValue: UInt32) {
        self.rawValue = rawValue
    }

    init(_ leniency: Leniency) {
        self.rawValue = UInt32(truncatingIfNeeded: leniency.rawValue & Leniency.all.rawValue)
    }

    /// These rules, for the value and for everything inside it.
    var atEveryDepth: Mode { Mode(rawValue: rawValue | (rawValue & 0xFF) << 8) }

    var forProperties: Mode { Mode(rawValue: rawValue & ~0xFF | (rawValue >> 8) & 0xFF) }

    /// Whether a scalar property that fails may be made up for.
    var repairsProperties: Bool { !isDisjoint(with: [.converts, .fillsDefaults]) }

    var strict: Mode { subtracting(Self.repairs.atEveryDepth).union(.sealed) }

    func enabling(_ rules: Mode) -> Mode {
        contains(.sealed) ? union(rules).strict : union(rules)
    }
}
