/// What the decoder refuses although it could read it. A server uses this on the bodies of requests.
public struct Strictness: OptionSet, Hashable, Sendable {
    /// The bits of the set.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) {
        self.rawValue = rawValue
    }

    /// A ``Mappable`` model converts nothing unasked, and an optional that is malformed is an error.
    public static var exactTypes: Strictness { Strictness(rawValue: 1 << 0) }
    /// A key that no model asks for is an error. A dictionary, a ``JSONValue`` and `allKeys` ask for every key.
    public static var knownKeys: Strictness { Strictness(rawValue: 1 << 1) }
    /// An object that is read may not have a key twice, however that is escaped.
    public static var uniqueKeys: Strictness { Strictness(rawValue: 1 << 2) }
}
