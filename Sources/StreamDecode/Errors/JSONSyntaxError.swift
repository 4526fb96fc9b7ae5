#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Input that is not JSON, or that passes a limit, with the place where that shows.
///
/// It arrives as the `underlyingError` of `DecodingError.dataCorrupted`. Offsets and columns count bytes; for UTF-16
/// and UTF-32 input they count the text as UTF-8. It shows at most one character of the input.
public struct JSONSyntaxError: LocalizedError, Hashable, CustomStringConvertible {
    /// The cause.
    @nonexhaustive public enum Kind: Hashable, Sendable {
        /// The input holds no value.
        case empty
        /// The input, or a line of JSON Lines, ends inside a value.
        case truncated
        /// A character that JSON does not allow at that place.
        case unexpectedCharacter
        /// A malformed number, such as `01` or `1.`.
        case invalidNumber
        /// A backslash followed by something that is not an escape.
        case invalidEscape
        /// A raw line break or another control character inside a string.
        case controlCharacter
        /// A string that is not UTF-8, or that holds half a surrogate pair.
        case invalidUnicode
        /// A string in single quotes, without ``StreamDecoder/allowsJSON5``.
        case singleQuotes
        /// A comma before a closing bracket, without ``SyntaxOptions/trailingCommas``.
        case trailingComma
        /// A comment, without ``SyntaxOptions/comments``.
        case comment
        /// `NaN` or `Infinity`, without ``SyntaxOptions/nonFiniteNumbers``.
        case nonFiniteNumber
        /// A second value where only one may stand.
        case multipleValues
        /// An archive that ``StreamDecoder/decompression`` does not allow, or that this build cannot read.
        case compressed
        /// An HTML or XML page.
        case html
        /// Nesting past ``DecodingLimits/maxDepth``, or past what the thread's stack can hold.
        case tooDeep
        /// A string, number or comment past ``DecodingLimits/maxTokenBytes``.
        case tokenTooLarge
        /// A record, line or kept value past ``DecodingLimits/maxRecordBytes``.
        case recordTooLarge
        /// Input past ``DecodingLimits/maxInputBytes``.
        case inputTooLarge
        /// A value for which the system refused memory.
        ///
        /// Swift itself traps if a model's own small allocations fail, and no program can catch a kill by a container's
        /// memory limit.
        case outOfMemory
    }

    /// The cause.
    public let kind: Kind
    /// The offset of the offending byte, from 0.
    public let byteOffset: Int
    /// The line of the offending byte, from 1.
    public let line: Int
    /// The column of the offending byte, from 1.
    public let column: Int
    /// The value that was being read.
    public let path: JSONPath
    let explanation: String
    let remedies: [JSONDiagnostic.Remedy]
    /// What a `JSONDiagnostic` quotes.
    let excerpt: String

    /// - Parameter text: The line from the offending byte on.
    init(_ fault: Fault, at position: TextPosition, path: JSONPath, before text: String = "") {
        self.kind = fault.kind
        self.byteOffset = position.offset
        self.line = position.line
        self.column = position.column
        self.path = path
        (self.explanation, self.remedies) = (fault.explanation, fault.remedies)
        self.excerpt = fault.excerpt(of: text)
    }

    /// Where the problem is, what it is, and what would help.
    public var description: String {
        var place = "Line \(line), column \(column) (byte \(byteOffset))"
        if !path.components.isEmpty { place += ", in \(path)" }
        if let first = excerpt.unicodeScalars.first { place += ", at \(String(first).quotedAsJSON)" }
        return "\(place): \(explanation)"
    }

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    /// The syntax error behind an error that `asDecodingError` made.
    init?(behind error: any Error) {
        guard case .dataCorrupted(let context) = error as? DecodingError,
            let syntaxError = context.underlyingError as? JSONSyntaxError
        else { return nil }
        self = syntaxError
    }

    /// The error as callers get it. The coding path is empty, as it is from `JSONDecoder`.
    var asDecodingError: DecodingError {
        // `DecodingError` prints this and then the underlying error, which has the whole message.
        let summary = "The JSON cannot be read at line \(line), column \(column)"
        return .dataCorrupted(DecodingError.Context(codingPath: [], debugDescription: summary, underlyingError: self))
    }
}

extension JSONSyntaxError: CustomReflectable {
    /// The public properties, so that `dump` shows no more of the input than ``description`` does.
    public var customMirror: Mirror {
        Mirror(self, children: ["kind": kind, "byteOffset": byteOffset, "line": line, "column": column, "path": path])
    }
}
