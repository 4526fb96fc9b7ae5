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
/// Unlike the error, it quotes the value that is wrong, cut short and escaped. It never quotes any other value.
///
/// The place travels as the error's `underlyingError`. An error that has one of its own, such as a transform's, keeps
/// that and has only a path. To find a hint, the value is read again with other settings, so the initialiser of an enum
/// may run again.
public struct JSONDiagnostic: LocalizedError, CustomStringConvertible {
    /// The value that an error is about.
    struct Found {
        /// The JSON type, such as "a string".
        let kind: String
        let excerpt: String?
    }

    /// What is wrong, in one sentence without its full stop.
    private struct Wording {
        let problem: String
        var excerpt: String?
    }

    /// The value at fault, in the file's keys. For a key that is missing it ends with that key.
    public let path: JSONPath?
    /// The line where the value starts, from 1. For a key that is missing the value is its object.
    public let line: Int?
    /// The column where the value starts, in bytes and from 1.
    public let column: Int?
    /// The offset of the value's first byte, from 0.
    public let byteOffset: Int?
    /// What would help. It names a setting only if that would read this value.
    public private(set) var hint: String?
    /// The settings and calls that the error's own message suggests.
    public private(set) var remedies: [Remedy] = []
    /// The rest of the error's own message. It has not been tried, and so gives way to a hint.
    private var advice: String?
    private let plain: Wording
    /// The wording that quotes the value.
    private var quoting: Wording?
    private var showsValue: Bool = true

    /// Describes an error. One that is not from decoding or encoding has only its description.
    public init(_ error: any Error) {
        let context = (error as? DecodingError)?.context
        if let known = error as? JSONDiagnostic ?? context?.underlyingError as? JSONDiagnostic {
            self = known
            showsValue = true
        } else if let syntaxError = error as? JSONSyntaxError ?? JSONSyntaxError(behind: error) {
            self.init(syntaxError)
        } else if let error = error as? DecodingError {
            self.init(error, path: Location(codingPath: context?.codingPath ?? []).path)
        } else if case .invalidValue(_, let context) = error as? EncodingError {
            self.init(message: context.debugDescription, path: Location(codingPath: context.codingPath).path)
            remedies = (context.underlyingError as? Cause)?.remedies ?? []
        } else {
            self.init(message: Self.message(of: error), path: nil)
        }
    }

    /// The start of a scalar as JSON, or for a syntax error the offending character or word, in quotes.
    public var excerpt: String? { wording.excerpt }

    /// The same diagnostic with no excerpt and no hint, to send to a client.
    public var redacted: JSONDiagnostic {
        var redacted = self
        (redacted.quoting, redacted.hint, redacted.advice, redacted.remedies) = (nil, nil, nil, [])
        return redacted
    }

    /// The path, the problem, the line and column, and the hint.
    public var description: String {
        let place = path.flatMap { $0.isRoot ? nil : "\($0.abbreviated): " } ?? ""
        let position = line.map { " (line \($0), column \(column ?? 1))" } ?? ""
        return "\(place)\(wording.problem)\(position).\((hint ?? advice).map { " " + $0 } ?? "")"
    }

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    /// The form that travels inside a thrown error. It shows its value only to `init(_:)`.
    var concealed: JSONDiagnostic {
        var concealed = self
        concealed.showsValue = false
        return concealed
    }

    private var wording: Wording { showsValue ? quoting ?? plain : plain }
}

extension JSONDiagnostic: CustomReflectable {
    /// The public properties, so that `dump` shows no more of the input than ``description`` does.
    public var customMirror: Mirror {
        Mirror(
            self,
            children: [
                "path": path as Any, "line": line as Any, "column": column as Any, "byteOffset": byteOffset as Any,
                "excerpt": excerpt as Any, "hint": hint as Any,
            ])
    }
}

extension JSONDiagnostic {
    /// - Parameter path: For a key that is missing, that of its object.
    init(_ error: any Error, path: JSONPath, at position: TextPosition? = nil, found: Found? = nil, hint: String? = nil)
    {
        var path = path
        if case .keyNotFound(let key, _) = error as? DecodingError { path = JSONPath(path.components + [key.step]) }
        let (message, brief) = (Self.message(of: error), (error as? DecodingError).flatMap(Self.brief))
        let remedies = (error as? DecodingError)?.cause?.remedies ?? []
        guard let found else {
            let isQuoting = (error as? DecodingError)?.refusedType != nil
            self.init(message: isQuoting ? brief?.text ?? message : message, path: path, position: position)
            (self.hint, self.remedies) = (hint, remedies)
            if isQuoting { quoting = Wording(problem: message.firstSentence.0.printable) }
            return
        }
        let (problem, advice) = message.firstSentence
        // A brief wording leaves out what the standard library quotes, so it needs the kind of the value.
        let plain = brief.map { $0.isAboutValue ? "\($0.text), found \(found.kind)" : $0.text } ?? problem
        self.init(problem: plain, advice: brief == nil ? advice : nil, path: path, position: position)
        (self.hint, self.remedies) = (hint, remedies)
        guard let excerpt = found.excerpt, brief?.isAboutValue != false else { return }
        let isQuoted = brief == nil && problem.end(of: excerpt) != nil
        quoting = Wording(
            problem: isQuoted ? self.plain.problem : "\((brief?.text ?? problem).printable), found \(excerpt)",
            excerpt: excerpt)
    }

    private init(message: String, path: JSONPath?, position: TextPosition? = nil) {
        let (problem, advice) = message.firstSentence
        self.init(problem: problem, advice: advice, path: path, position: position)
    }

    private init(problem: String, advice: String?, path: JSONPath?, position: TextPosition?) {
        (self.plain, self.advice, self.path) = (Wording(problem: problem.printable), advice?.printable, path)
        (self.line, self.column, self.byteOffset) = (position?.line, position?.column, position?.offset)
    }

    private init(_ error: JSONSyntaxError) {
        let (problem, advice) = error.explanation.firstSentence
        self.init(
            problem: problem, advice: nil, path: error.path,
            position: TextPosition(
                offset: error.byteOffset, line: error.line, lineStart: error.byteOffset - error.column + 1))
        // The parser takes any slash for a comment, since the next byte may not have arrived.
        hint = error.kind == .comment && error.excerpt == "/" ? nil : advice
        remedies = error.remedies
        guard !error.excerpt.isEmpty else { return }
        quoting = Wording(problem: "\(problem), at \(error.excerpt.quotedAsJSON)", excerpt: error.excerpt.quotedAsJSON)
    }

    private static func message(of error: any Error) -> String {
        (error as? DecodingError)?.context?.debugDescription ?? (error as? any LocalizedError)?.errorDescription
            ?? String(describing: error)
    }

    /// The usual messages, put more briefly. Nil for any other, such as a model's own.
    private static func brief(_ error: DecodingError) -> (text: String, isAboutValue: Bool)? {
        if let type = error.refusedType { return ("expected a case of \(type)", true) }
        switch (error, error.cause) {
        case (_, .missingKey): return ("the key is missing", false)
        case (.typeMismatch(let type, _), .otherType), (.valueNotFound(let type, _), .otherType):
            return ("expected \(phrase(for: type))", true)
        default: return nil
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
    /// The first sentence without its full stop, and the rest of the text.
    fileprivate var firstSentence: (String, String?) {
        var start = startIndex
        while let end = self[start...].end(of: ". ") {
            if self[end...].first?.isLowercase == false {
                return (String(self[..<end].dropLast(2)), String(self[end...]))
            }
            start = end
        }
        return (String(dropLast(hasSuffix(".") ? 1 : 0)), nil)
    }
}

extension StringProtocol {
    /// `firstRange(of:)` needs iOS 16.
    fileprivate func end(of part: String) -> Index? {
        indices.first { self[$0...].starts(with: part) }.map { index($0, offsetBy: part.count) }
    }
}
