#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// One departure from what the file says, made so that decoding could go on.
///
/// A value that a model reads twice is reported twice. Without a listener nothing is worked out.
public struct Repair: Hashable, Sendable, CustomStringConvertible {
    /// The rule that was applied.
    @nonexhaustive public enum Kind: Hashable, Sendable {
        /// A value of another type was converted, or a lone value became an array.
        case converted
        /// A default, or nil, took the place of a value that was absent, null or not convertible.
        case defaulted
        /// An element, entry, record or line was dropped, or became nil.
        case skipped
        /// A string was read as the JSON that it holds.
        case embeddedJSON
        /// Invalid Unicode was read as U+FFFD.
        case replacedUnicode
        /// A number was read as Unix time, though a default `JSONEncoder` counts from 2001.
        case unixTime
    }

    /// The rule that was applied.
    public let kind: Kind
    /// The value's place, in the file's keys.
    public let path: JSONPath
    /// The name of the model that holds the value, or nil outside any model.
    public let model: String?
    /// The name of the Swift type that was asked for.
    public let expected: String
    /// The JSON type that was there: `string`, `number`, `bool`, `null`, `array`, `object`, `absent` or `broken line`.
    public let found: String
    /// The start of a scalar as the file has it, or nil for anything else.
    public let excerpt: String?
    /// What was done, such as `used the declared default`.
    public let action: String
    /// Why the value could not be used, when it was skipped or defaulted after an error.
    public let reason: String?
    /// The offset of the value's first byte, or nil if it is absent. Inside a string that holds JSON it is the string's.
    public let byteOffset: Int?
    /// The text of a record, line, element or entry's value that was skipped, as the file has it.
    public internal(set) var dropped: Data?

    /// The repair on one line.
    public var description: String {
        let owner = model.map { " in \($0)" } ?? ""
        let value = excerpt.map { " \($0)" } ?? ""
        let cause = reason.map { " (\($0))" } ?? ""
        return "\(path.placeName)\(owner): expected \(expected), found \(found)\(value); \(action)\(cause)"
    }
}
