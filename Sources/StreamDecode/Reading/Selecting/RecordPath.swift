/// One path to the records of a stream.
struct RecordPath {
    /// What the path must name.
    enum Target {
        case value, array, object
        /// An array or an object, whichever comes first.
        case container
        /// Any number of values, which are the records.
        case matches
        /// There is no path: the top-level values are the records.
        case topLevel
    }

    /// An object on the way, which the records are handed over with.
    struct Parent {
        /// Paths that are given their parent together have one number for it, and share its model.
        var number: Int
        /// How many steps lead to it. The next one is a key.
        let depth: Int
    }

    let target: Target
    let path: JSONPath
    var parents: [Parent] = []

    /// Whether a record of one could be a record of the other, or lie inside one.
    func overlaps(_ other: RecordPath) -> Bool {
        zip(claimedSteps, other.claimedSteps).allSatisfy { $0.matches($1) || $1.matches($0) }
    }

    /// The steps to a record, or to a container of which each value is one.
    private var claimedSteps: ArraySlice<JSONPath.Component> {
        path.components.dropLast(target == .matches && path.components.last?.isWildcard == true ? 1 : 0)
    }
}
