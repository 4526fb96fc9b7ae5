/// How the input is divided into top-level values.
enum Framing: Equatable {
    /// Exactly one value.
    case document
    /// Any number of values, one after another. With `isIndexed`, a path starts with the index of its value.
    case values(isIndexed: Bool)
    /// One value on each line that is not blank.
    case lines
    /// The rest of a container that was parsed before: from its opening bracket, or from the end of a child.
    case inside(isObject: Bool, afterChild: Bool)
}
