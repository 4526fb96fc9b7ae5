extension JSONDiagnostic {
    /// A setting or a call that might read the input, for a program that names these in words of its own.
    @nonexhaustive public enum Remedy: Hashable, Sendable {
        /// Adding these options to ``StreamDecoder/syntax``.
        case syntax(SyntaxOptions)
        /// Adding these rules to ``StreamDecoder/leniency``.
        case leniency(Leniency)
        /// Setting ``StreamDecoder/allowsJSON5``.
        case json5
        /// Raising one of the ``StreamDecoder/limits``.
        case higherLimit
        /// Reading the input with the call of this name.
        case elements, entries, matches, lines, values, serverSentEvents
    }
}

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
