/// What one of the library's own errors is about. It is the error's `underlyingError` until a `JSONDiagnostic` takes its
/// place, so that nothing has to recognise a message by its words.
enum Cause: Error, CustomStringConvertible {
    case missingKey, otherType
    case curable(by: [JSONDiagnostic.Remedy])

    /// Boxed once, since a model that probes with `try?` has this error made for most values.
    static let boxedOtherType: any Error = Cause.otherType

    var remedies: [JSONDiagnostic.Remedy] { if case .curable(let remedies) = self { remedies } else { [] } }
    var description: String { "see JSONDiagnostic" }
}

extension DecodingError {
    var context: Context? {
        switch self {
        case .typeMismatch(_, let context), .valueNotFound(_, let context), .keyNotFound(_, let context),
            .dataCorrupted(let context):
            context
        @unknown default: nil
        }
    }

    var cause: Cause? { context?.underlyingError as? Cause }

    /// False if it has a diagnostic already, or another underlying error that must not be lost.
    var awaitsDiagnostic: Bool { context?.underlyingError == nil || cause != nil }

    /// The same error with its place, if it `awaitsDiagnostic`.
    func carrying(_ diagnostic: @autoclosure () -> JSONDiagnostic) -> DecodingError {
        guard let old = context, awaitsDiagnostic else { return self }
        // The standard library puts an enum's unknown value into its message as it is.
        let message = refusedType == nil ? old.debugDescription : old.debugDescription.printable
        let context = Context(
            codingPath: old.codingPath, debugDescription: message, underlyingError: diagnostic().concealed)
        return switch self {
        case .typeMismatch(let type, _): .typeMismatch(type, context)
        case .valueNotFound(let type, _): .valueNotFound(type, context)
        case .keyNotFound(let key, _): .keyNotFound(key, context)
        default: .dataCorrupted(context)
        }
    }

    /// The name of the enum, if this is the error for a raw value that it has no case for. The standard library makes
    /// that error, so only its words show this.
    var refusedType: String? {
        let start = "Cannot initialize "
        guard case .dataCorrupted(let context) = self, context.debugDescription.hasPrefix(start) else { return nil }
        let words = context.debugDescription.dropFirst(start.count).split(separator: " ", maxSplits: 2)
        return words.count == 3 && words[1] == "from" ? String(words[0]) : nil
    }
}

extension Error {
    /// Whether this may be the other error, thrown again. A model that catches an error and passes it on makes a copy.
    func repeats(_ other: any Error) -> Bool {
        guard let context = (self as? DecodingError)?.context, let otherContext = (other as? DecodingError)?.context
        else { return type(of: self as Any) == type(of: other as Any) && "\(self)" == "\(other)" }
        return context.debugDescription == otherContext.debugDescription
            && context.codingPath.elementsEqual(otherContext.codingPath) { $0.stringValue == $1.stringValue }
    }
}
