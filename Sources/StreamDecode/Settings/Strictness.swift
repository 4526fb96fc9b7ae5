/// What the decoder refuses although it could read it. A server uses this on the bodies of requests.
public struct Strictness: OptionSet, Hashable, Sendable {
    /// The bits of the set.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) {
        self.rawValue = rawValue
    }

    /// A ``Mappable`` model converts nothing unasked, and an optional that is malformed is an error.
    ///
    /// What you ask for with ``StreamDecoder/leniency`` or ``Lenient`` is still converted.
    public static var exactTypes: Strictness { Strictness(rawValue: 1 << 0) }
    /// A key that no model asks for is an error. A dictionary, a ``JSONValue`` and `allKeys` ask for every key.
    ///
    /// Paths, alternative keys, flattened models, tags, constants and superclasses all count as asking, and the
    /// compiler's code for an enum with payloads calls `allKeys`. Keys are judged once the whole record has been read,
    /// so no `try?` in a model can catch the error. An object that is only passed over, or that lies on the way to the
    /// call's path, is not judged.
    public static var knownKeys: Strictness { Strictness(rawValue: 1 << 1) }
    /// An object that is read may not have a key twice, however that is escaped.
    ///
    /// A stream of `entries` then has to remember the keys that it has handed over.
    public static var uniqueKeys: Strictness { Strictness(rawValue: 1 << 2) }
}
