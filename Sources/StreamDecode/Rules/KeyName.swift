/// A name that a member answers to.
struct KeyName: Hashable {
    let text: String
    /// The lowercased form, under `.ignoreCase`.
    var isFolded: Bool = false
}
