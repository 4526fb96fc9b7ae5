/// How the value of an `Editable` is written: for the decoder that has read it, and in one way only, so that two texts can
/// be compared.
///
/// A date or number that cannot be written for that decoder becomes a mark, and is an error only if it has changed.
struct EditRules: Sendable {
    static var mark: String { "\u{0}unwritable " }

    /// How a string that starts with the mark starts in JSON.
    static let quotedMark: [UInt8] = mark.quotedAsJSON.utf8.dropLast()

    /// The decoder's rules that rename a key at every depth.
    let renames: [KeyRule]
    /// Nil if the decoder names none.
    let dateMethod: DateStrategy.Method?
}
