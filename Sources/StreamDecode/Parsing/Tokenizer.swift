/// The fast part of a parser: it records a run of tokens, and may stop anywhere.
///
/// A tokenizer never reports an error. Every verdict is `GapScanner`'s, so all tokenizers give the same results.
protocol Tokenizer {
    /// Records `token`, and then as many whole, legal tokens as it likes of those that end by `end`.
    func record(from token: Token, upTo end: Int, into window: Window, nesting: inout Nesting)

    /// Says that the text before `offset` may be gone by the next call.
    func release(textBefore offset: Int)

    /// Says that the nesting has changed since the last call.
    func forgetPlace()

    /// Says that offsets start again at 0.
    ///
    /// - Parameter isAfterCleanEnd: Whether the text ended with a closing bracket and white space.
    func startAnotherDocument(isAfterCleanEnd: Bool)
}
