/// A whole token that is legal where it stands.
struct Token {
    let kind: Event.Kind
    /// Its place in the document, quotes included.
    let range: Range<Int>
    var hasEscapes: Bool = false
    var followsTrailingComma: Bool = false
    /// As `Event.isLoose`.
    var isLoose: Bool = false
}
