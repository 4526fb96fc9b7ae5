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
