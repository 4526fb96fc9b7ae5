/// Extensions to JSON's grammar. The empty set is RFC 8259 exactly.
public struct SyntaxOptions: OptionSet, Hashable, Sendable {
    /// The bits of the set.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) {
        self.rawValue = rawValue
    }

    /// `[1,2,]` and `{"a":1,}`, which `JSONDecoder` accepts too.
    public static let trailingCommas: SyntaxOptions = SyntaxOptions(rawValue: 1 << 0)
    /// Line and block comments, as in C.
    public static let comments: SyntaxOptions = SyntaxOptions(rawValue: 1 << 1)
    /// `NaN`, `Infinity` and `-Infinity`, as Python writes them.
    public static let nonFiniteNumbers: SyntaxOptions = SyntaxOptions(rawValue: 1 << 2)

    static var all: SyntaxOptions { [.trailingCommas, .comments, .nonFiniteNumbers] }
}
