/// What is known about the place of a value from the way down to it. A value hands them on to those inside it.
struct PlaceFacts: OptionSet, Hashable {
    let rawValue: UInt16

    /// Inside a `StrictlyDecoded` type, where no repair can be switched back on.
    static var isSealed: PlaceFacts { PlaceFacts(rawValue: 1 << 0) }
    /// A `Mapper` reads the value, or the collection that it is in.
    static var isMapped: PlaceFacts { PlaceFacts(rawValue: 1 << 1) }
    /// That `Mapper` has been given a date strategy.
    static var usesMapperDates: PlaceFacts { PlaceFacts(rawValue: 1 << 2) }
    /// The nearest model has a date strategy of its own.
    static var hasOwnDates: PlaceFacts { PlaceFacts(rawValue: 1 << 3) }
    /// The nearest model has key rules of its own.
    static var hasOwnKeyRules: PlaceFacts { PlaceFacts(rawValue: 1 << 4) }
    /// The decoder's key strategy or rules may apply, or a rule with a path from some model around the value.
    static var renamesKeys: PlaceFacts { PlaceFacts(rawValue: 1 << 5) }
    /// The value, or one around it, has a `KeyWatch`.
    static var isWatched: PlaceFacts { PlaceFacts(rawValue: 1 << 6) }
    /// Inside a nested container, whose keys are not the names of the model's properties.
    static var hidesDeclaredDefaults: PlaceFacts { PlaceFacts(rawValue: 1 << 7) }
    /// Inside an object that is read as a list, such as `{"0":"a","2":"b"}`.
    static var isInsideList: PlaceFacts { PlaceFacts(rawValue: 1 << 8) }
    /// The value of MongoDB's `$date`.
    static var isExtendedDate: PlaceFacts { PlaceFacts(rawValue: 1 << 9) }
    /// The value of MongoDB's `$numberLong` or the like: a number that is written as a string.
    static var isExtendedNumber: PlaceFacts { PlaceFacts(rawValue: 1 << 10) }
    /// Inside a `Mappable` or a `Deserializable` model, or a `@Lenient` property, at any depth.
    static var isInOwnModel: PlaceFacts { PlaceFacts(rawValue: 1 << 11) }
    /// The decoder has `Strictness.exactTypes`.
    static var wantsExactTypes: PlaceFacts { PlaceFacts(rawValue: 1 << 12) }
    /// The session's `KeyAudit`, `ProblemSearch` or `KeyTrace` must hear of the models and objects that are read.
    static var isInspected: PlaceFacts { PlaceFacts(rawValue: 1 << 13) }

    /// In a snapshot: the container around the value is open, or was so in an earlier one.
    static var isLive: PlaceFacts { PlaceFacts(rawValue: 1 << 14) }
    /// The value, or the nearest model or collection around it, is open now.
    static var isUnfinished: PlaceFacts { PlaceFacts(rawValue: 1 << 15) }

    /// With any of these, comparing the bytes of keys is not enough to find a member.
    static var needsKeyIndex: PlaceFacts { [.renamesKeys, .hasOwnKeyRules, .isWatched, .isInspected, .isUnfinished] }
    /// These are about the nearest model, so a model inside it starts without them.
    static var ofOneModel: PlaceFacts { [.hidesDeclaredDefaults, .hasOwnKeyRules, .hasOwnDates] }
    /// These are about one `Mapper`, so they do not reach the properties of a model inside it.
    static var ofOneMapper: PlaceFacts { [.isMapped, .usesMapperDates] }
}
