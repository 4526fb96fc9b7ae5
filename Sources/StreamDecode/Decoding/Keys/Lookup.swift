/// What the quick search for a key has found.
@usableFromInline
enum Lookup: Equatable {
    /// The value is at this index among the events of the object's run.
    case found(Int)
    case absent
    /// It takes more than a search, such as reading on in a large object. Ask `Members.value(for:)`.
    case undecided

    init(_ index: Int?) {
        if let index { self = .found(index) } else { self = .absent }
    }
}
