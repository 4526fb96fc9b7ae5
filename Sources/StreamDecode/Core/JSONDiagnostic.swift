#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Any error as one line that says what is wrong, where, and what would help.
///
///     do { … } catch { print(JSONDiagnostic(error)) }
///     // rows[41].price: expected a number, found "12,50" (line 43, column 12).
///
/// Text from the input is cut short and escaped, so the line is safe to log.
public struct JSONDiagnostic: LocalizedError, CustomStringConvertible {
    /// The value at fault, in the file's keys. For a key that is missing it ends with that key.
    public let path: JSONPath?
    /// The line where the value starts, from 1. For a key that is missing the value is its object.
    public let line: Int?
    /// The column where the value starts, in bytes and from 1.
    public let column: Int?
    /// The offset of the value's first byte, from 0.
    public let byteOffset: Int?
    /// The start of the value as JSON, or for a syntax error the text from the offending byte on, in quotes.
    public let excerpt: String?
    /// What would help. It names a setting only if that would read this value.
    public let hint: String?
    private let problem: String

    /// Describes an error. One that is not from decoding or encoding has only its description.
    public init(_ error: any Error) {
        let context = (error as? DecodingError)?.context
        if let known = error as? JSONDiagnostic ?? context?.underlyingError as? JSONDiagnostic {
            self = known
        } else if let syntaxError = error as? JSONSyntaxError ?? JSONSyntaxError(behind: error) {
            self.init(syntaxError)
        } else if let error = error as? DecodingError {
            self.init(error, path: Location(codingPath: context?.codingPath ?? []).path)
        } else if case .invalidValue(_, let context) = error as? EncodingError {
            self.init(problem: context.debugDescription, path: Location(codingPath: context.codingPath).path)
        } else {
            self.init(problem: (error as? any LocalizedError)?.errorDescription ?? String(describing: error), path: nil)
        }
    }

    /// The path, the problem, the line and column, and the hint.
    public var description: String {
        let place = path.flatMap { $0.isRoot ? nil : "\($0.abbreviated): " } ?? ""
        let position = line.map { " (line \($0), column \(column ?? 1))" } ?? ""
        return "\(place)\(problem)\(position).\(hint.map { " " + $0 } ?? "")"
    }

    /// The same text as ``description``.
    public var errorDescription: String? { description }
}

extension JSONDiagnostic {
    /// - Parameter path: For a key that is missing, that of its object.
    init(
        _ error: DecodingError, path: JSONPath, at position: TextPosition? = nil, excerpt: String? = nil,
        hint: String? = nil
    ) {
        var path = path
        if case .keyNotFound(let key, _) = error { path = JSONPath(path.components + [key.step]) }
        let problem = Self.problem(of: error, excerpt: excerpt, hasHint: hint != nil)
        self.init(problem: problem, path: path, position: position, excerpt: excerpt, hint: hint)
    }

    private init(
        problem: String, path: JSONPath?, position: TextPosition? = nil, excerpt: String? = nil, hint: String? = nil
    ) {
        self.problem = String(problem.dropLast(problem.hasSuffix(".") ? 1 : 0)).printable
        (self.path, self.excerpt, self.hint) = (path, excerpt, hint)
        (self.line, self.column, self.byteOffset) = (position?.line, position?.column, position?.offset)
    }

    private init(_ error: JSONSyntaxError) {
        let (problem, advice) = error.explanation.firstSentence
        let excerpt = error.excerpt.isEmpty ? nil : error.excerpt.quotedAsJSON
        // The parser takes any slash for a comment, since the next byte may not have arrived.
        let wouldHelp = error.kind != .comment || ["//", "/*"].contains(where: error.excerpt.hasPrefix)
        self.init(
            problem: problem + (excerpt.map { ", at " + $0 } ?? ""), path: error.path,
            position: TextPosition(
                offset: error.byteOffset, line: error.line, lineStart: error.byteOffset - error.column + 1),
            excerpt: excerpt, hint: wouldHelp ? advice : nil)
    }

    /// The usual messages are put more briefly, with the value in them. A model's own is kept.
    private static func problem(of error: DecodingError, excerpt: String?, hasHint: Bool) -> String {
        let message = error.context?.debugDescription ?? "\(error)"
        guard let excerpt else { return message }
        if let type = error.refusedType { return "expected a case of \(type), found \(excerpt)" }
        switch error {
        case .keyNotFound where message.hasPrefix("No value associated"): return "the key is missing from \(excerpt)"
        case .typeMismatch(let type, _) where message.hasPrefix("Expected to decode"),
            .valueNotFound(let type, _) where message.hasPrefix("Expected to decode"):
            return "expected \(phrase(for: type)), found \(excerpt)"
        default:
            guard let end = message.end(of: excerpt) else {
                return "\(message.dropLast(message.hasSuffix(".") ? 1 : 0)), found \(excerpt)"
            }
            // A hint has been tried, and so takes the place of any advice.
            return hasHint ? message[..<end] + String(message[end...]).firstSentence.0 : message
        }
    }

    private static func phrase(for type: Any.Type) -> String {
        switch type {
        case is any Numeric.Type: "a number"
        case is String.Type: "a string"
        case is Bool.Type: "true or false"
        case is Date.Type: "a date"
        case is [Any].Type: "an array"
        case is [String: Any].Type: "an object"
        default: "\(type)"
        }
    }
}

extension String {
    /// That without its full stop, and the rest.
    fileprivate var firstSentence: (String, String?) {
        guard let end = end(of: ". ") else { return (String(dropLast(hasSuffix(".") ? 1 : 0)), nil) }
        return (String(self[..<end].dropLast(2)), String(self[end...]))
    }

    /// `firstRange(of:)` needs iOS 16.
    fileprivate func end(of part: String) -> Index? {
        indices.first { self[$0...].hasPrefix(part) }.map { index($0, offsetBy: part.count) }
    }
}
