/// Explains a path that matches nothing, by the place where it got furthest.
///
/// Above any wildcard a miss is final and is thrown at once. Below one, another branch may still match.
struct PathMiss {
    static let maxKeysListed: Int = 20

    private let path: JSONPath

    private var progress: Int = -1
    /// Nil once something matched, or if the path got furthest into a container that was simply empty.
    private(set) var error: DecodingError?

    init(path: JSONPath) {
        self.path = path
    }

    /// Whether the path has matched.
    var isSettled: Bool { progress == .max }

    mutating func settle() {
        (progress, error) = (.max, nil)
    }

    /// Keeps a final miss that was thrown, for the end of the input. Returns false for an error in one branch of many.
    mutating func postpone(_ miss: DecodingError, at location: Location) -> Bool {
        if !isBelowWildcard(location) { error = miss }
        return !isBelowWildcard(location)
    }

    /// Whether the value at the end of the path holds records. Null under a wildcard is a branch without any.
    mutating func arrived(at kind: Event.Kind, wanting wanted: Event.Kind, _ location: Location) throws -> Bool {
        settle()
        if kind == wanted { return true }
        if kind == .null, isBelowWildcard(location) { return false }
        throw Self.holdsNoRecords(kind, wanting: wanted, location)
    }

    /// The error for a value at the end of a path that is not the container that the call wants.
    static func holdsNoRecords(_ kind: Event.Kind, wanting wanted: Event.Kind, _ location: Location) -> DecodingError {
        var advice = kind == .object ? "entries(_:from:at:) for its members" : "elements(_:from:at:) for its elements"
        advice =
            kind.isContainer
            ? "Call \(advice), or pass the path of the records"
            : "Call decode(_:from:at:) for one value, or matches(_:from:at:) for each that a wildcard matches"
        if location.components.isEmpty { advice += "; for one value a line, call lines(_:from:)" }
        let calls: [JSONDiagnostic.Remedy] =
            [kind == .object ? .entries : kind == .array ? .elements : .matches]
            + (location.components.isEmpty ? [.lines] : [])
        return wrongShape(kind, wanting: wanted, location, advice: advice + ".", cause: .curable(by: calls))
    }

    /// Notes a scalar where the path wants an array. It is the error if nothing else matches.
    mutating func passed(stray kind: Event.Kind, _ location: Location) throws {
        try record(location, isInside: false) { Self.holdsNoRecords(kind, wanting: .array, location) }
    }

    /// Whether the path can go on inside a value of this kind.
    mutating func passed(through kind: Event.Kind, _ location: Location) throws -> Bool {
        let wanted: Event.Kind =
            switch path.components[location.components.count] {
            case .key, .anyMember: .object
            case .index, .anyElement: .array
            }
        if kind == wanted { return true }
        let advice = "So the path \(path) matches nothing. In a path, [*] is every element and * is every member."
        try record(location, isInside: false) { Self.wrongShape(kind, wanting: wanted, location, advice: advice) }
        return false
    }

    /// Notes a container that ended while the path was still looking for a child in it.
    mutating func left(_ location: Location, count: Int, keys: [String]) throws {
        let message = "The path \(path) matches nothing: \(location.path.placeName) has"
        switch path.components[location.components.count] {
        case .anyElement, .anyMember:
            try record(location, isInside: true) { nil }
        case .index(let index):
            try record(location, isInside: true) {
                .keyNotFound(DynamicKey.element(index), location.context("\(message) \(count) elements."))
            }
        case .key(let key):
            try record(location, isInside: true) {
                var list = keys.prefix(Self.maxKeysListed).map(\.quotedAsJSON)
                if count > list.count { list.append("and \(count - list.count) more") }
                let found = count == 0 ? "no keys" : "the keys " + list.joined(separator: ", ")
                return .keyNotFound(DynamicKey(key), location.context("\(message) \(found)."))
            }
        }
    }

    private mutating func record(_ location: Location, isInside: Bool, _ makeError: () -> DecodingError?) throws {
        let reached = location.components.count * 2 + (isInside ? 1 : 0)
        guard reached > progress else { return }
        (progress, error) = (reached, makeError())
        if let error, !isBelowWildcard(location) { throw error }
    }

    private func isBelowWildcard(_ location: Location) -> Bool {
        path.components.prefix(location.components.count).contains(where: \.isWildcard)
    }

    private static func wrongShape(
        _ kind: Event.Kind, wanting wanted: Event.Kind, _ location: Location, advice: String, cause: Cause? = nil
    ) -> DecodingError {
        let context = location.context(
            "Expected \(wanted.phrase) at \(location.path.placeName) but found \(kind.phrase). \(advice)", cause: cause)
        return kind == .null ? .valueNotFound(wanted.swiftType, context) : .typeMismatch(wanted.swiftType, context)
    }
}
