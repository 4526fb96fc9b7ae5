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

    /// Text around one object or array: prose, a code fence, `x = …;` or `callback(…)`.
    ///
    /// The document is the first in 64 KB that begins a line or follows `=` or `(`, or the first object that follows `:`.
    /// It does not apply to `lines` and `values`.
    ///
    /// A `<think>` block does not count towards the 64 KB. The option does not apply with `assumesTopLevelDictionary`
    /// either.
    public static let surroundingText: SyntaxOptions = SyntaxOptions(rawValue: 1 << 3)
    /// Raw line breaks, tabs and other control characters in strings, which keep them.
    ///
    /// In `lines` a line feed still ends the record, so use `values` for such input.
    public static let controlCharacters: SyntaxOptions = SyntaxOptions(rawValue: 1 << 4)

    static var ofJSON5: SyntaxOptions { [.trailingCommas, .comments, .nonFiniteNumbers] }
}
