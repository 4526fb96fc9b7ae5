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

/// A path that a selector is following. It says what each value that it leads to is for.
final class FollowedPath {
    enum Verdict {
        case passOver, goInside, takeChildren
        case take(SelectedRecords.Role)
    }

    @exclusivity(unchecked) private(set) var target: RecordPath.Target
    let steps: [JSONPath.Component]
    let parents: [RecordPath.Parent]
    /// The length of the path to a container of records, or nil if each record is picked by itself.
    let recordsDepth: Int?
    @exclusivity(unchecked) var miss: PathMiss
    /// Whether a value that stands where a container should is handed on, for the conversions to judge.
    private let passesMisfits: Bool

    /// - Parameter isIndexed: Whether it is to be followed in each top-level value.
    init(_ path: RecordPath, isIndexed: Bool, options: ReadingOptions) {
        let lead: [JSONPath.Component] = isIndexed && path.target == .matches ? [.anyElement] : []
        self.target = path.target
        self.steps = lead + path.path.components
        self.parents = path.parents.map { RecordPath.Parent(number: $0.number, depth: lead.count + $0.depth) }
        self.recordsDepth = target != .matches ? steps.count : steps.last?.isWildcard == true ? steps.count - 1 : nil
        self.passesMisfits = options.convertsShapes && path.path.components.contains(where: \.isWildcard)
        self.miss = PathMiss(path: JSONPath(steps))
        if target == .topLevel { miss.settle() }
    }

    /// Whether the records are the elements of arrays.
    var wantsArray: Bool { target == .array || target == .matches && steps.last == .anyElement }

    /// What the value at the reader is handed on as, if it is handed on whole. This may read on, and changes nothing.
    func role(at path: [JSONPath.Component], in reader: EventReader) throws -> SelectedRecords.Role? {
        if passesMisfits, !path.isEmpty, let misfit = try role(ofMisfitAt: path.count, in: reader) { return misfit }
        return target == .matches && path.count == steps.count ? .match : nil
    }

    /// Notes how far the path has got.
    func arrive(at kind: Event.Kind, as role: SelectedRecords.Role?, _ location: Location) throws -> Verdict {
        let depth = location.components.count
        if let role {
            if role == .stray {
                try miss.passed(stray: kind, location)
            } else if role == .match || depth == recordsDepth {
                miss.settle()
            } else {
                try miss.left(location, count: 0, keys: [])
            }
            return .take(role)
        }
        if depth == steps.count {
            if target == .container, kind.isContainer { target = kind == .array ? .array : .object }
            return try miss.arrived(at: kind, wanting: target == .object ? .object : .array, location)
                ? .takeChildren : .passOver
        }
        guard try miss.passed(through: kind, location) else { return .passOver }
        guard depth == recordsDepth else { return .goInside }
        miss.settle()
        return .takeChildren
    }

    /// Nil unless the value is `[]` in place of an object, or anything but null in place of an array of records.
    private func role(ofMisfitAt depth: Int, in reader: EventReader) throws -> SelectedRecords.Role? {
        let kind = reader.window[reader.index].kind
        if wantsArray, depth == recordsDepth {
            // Above any wildcard, a value of another shape means that the path is wrong.
            guard kind != .array, kind != .null,
                steps.dropLast(target == .matches ? 1 : 0).contains(where: \.isWildcard)
            else { return nil }
            if steps[depth - 1] == .anyMember, kind != .object { return target == .matches ? nil : .stray }
            return target == .matches ? .optionalMisfit : .misfit
        }
        let wantsObject = depth == steps.count ? target == .object : steps[depth] == .anyMember
        return try wantsObject && kind == .array && reader.isEmptyContainer() ? .misfit : nil
    }
}

/// Some of a selector's paths, by their indices. It allocates nothing, since there is one for each step.
struct PathSet: Sequence, IteratorProtocol {
    static var capacity: Int { UInt64.bitWidth }

    private var bits: UInt64 = 0

    var isEmpty: Bool { bits == 0 }

    mutating func insert(_ index: Int) { bits |= 1 << index }
    mutating func remove(_ index: Int) { bits &= ~(1 << index) }

    mutating func next() -> Int? {
        guard bits != 0 else { return nil }
        defer { bits &= bits - 1 }
        return bits.trailingZeroBitCount
    }
}
