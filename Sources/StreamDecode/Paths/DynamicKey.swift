/// A coding key for any string or index, for objects whose keys are data.
///
/// ``StreamDecoder/keyRules`` leave a container with this key type alone.
public struct DynamicKey: CodingKey, Hashable, Sendable, ExpressibleByStringLiteral {
    /// The key's text.
    public let stringValue: String
    /// The index, when the key was made from one.
    public let intValue: Int?

    init(stringValue: String, intValue: Int?) {
        self.stringValue = stringValue
        self.intValue = intValue
    }

    /// Creates a key from its text.
    public init(_ stringValue: String) {
        self.init(stringValue: stringValue, intValue: nil)
    }

    /// Creates a key from its text.
    public init(stringValue: String) {
        self.init(stringValue)
    }

    /// Creates a key from an index.
    public init(intValue: Int) {
        self.init(stringValue: String(intValue), intValue: intValue)
    }

    /// Creates a key from a literal.
    public init(stringLiteral value: String) {
        self.init(value)
    }

    /// An array position, spelled as `JSONDecoder` spells it in a coding path.
    static func element(_ index: Int) -> DynamicKey {
        DynamicKey(stringValue: String(joining: "Index ", String(index)), intValue: index)
    }

    /// A key that is data, spelled as `Dictionary` spells it in a coding path.
    static func member(_ key: String) -> DynamicKey {
        // Each error below a key of countless zeros would read them all.
        DynamicKey(stringValue: key, intValue: key.utf8.count > 256 ? nil : Int(key))
    }
}
