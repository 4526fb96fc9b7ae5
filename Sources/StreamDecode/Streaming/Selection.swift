/// Where in the input the records of a stream are, and which values around them are kept.
struct Selection {
    /// Server-sent events.
    struct Events {
        let lastData: String?
    }

    /// Returns nil for a parent that is dropped.
    typealias ReadParent = (Node) throws -> AnyBox?

    let framing: Framing
    /// There is at least one.
    var paths: [RecordPath]
    /// By `RecordPath.Parent.number`.
    var parentReads: [ReadParent] = []
    /// For a push, whose caller would get all the records of a large parent at once in any case.
    var holdsParentsWhole: Bool = false
    var keeping: [JSONPath] = []
    let events: Events?
    var isMerged: Bool = false
    /// Whether the records of the first path can stand for a line that is not JSON.
    var takesBrokenLines: Bool = false
    /// What is wrong with the way that it was put together. The call that uses it throws that.
    var problem: JSONPathError?

    init(framing: Framing = .document, target: RecordPath.Target, path: JSONPath, events: Events? = nil) {
        (self.framing, self.paths, self.events) = (framing, [RecordPath(target: target, path: path)], events)
    }

    /// What a `FilePart` calls it.
    var call: FilePart.Call {
        guard framing == .document else { return framing == .lines ? .lines : .values }
        return paths[0].target == .object ? .entries : paths[0].target == .matches ? .matches : .elements
    }

    /// What the records are, if a place in the file is not enough to go on from.
    var nameIfWithoutParts: String? {
        events != nil
            ? "Server-sent events" : isMerged ? "Merged records" : parentReads.isEmpty ? nil : "Records with parents"
    }

    mutating func merge(_ other: Selection) {
        problem = problem ?? other.problem ?? refusal(toMerge: other)
        for var path in other.paths {
            for index in path.parents.indices { path.parents[index].number += parentReads.count }
            paths.append(path)
        }
        parentReads += other.parentReads
    }

    /// - Parameter place: Nil for the nearest object that a key leads out of.
    mutating func addParent(at place: JSONPath?, read: @escaping ReadParent) {
        for index in paths.indices {
            do {
                let depth = try Self.depth(ofParentAt: place, along: paths[index].path)
                paths[index].parents.append(RecordPath.Parent(number: parentReads.count, depth: depth))
            } catch {
                problem = problem ?? error
            }
        }
        parentReads.append(read)
        // Such a line has no parent.
        takesBrokenLines = false
    }

    func validate() throws {
        for path in paths.map(\.path) + keeping { try path.validate() }
        if let problem { throw problem }
        if events != nil, let kept = keeping.first {
            throw JSONPathError(
                path: kept.description, reason: "server-sent events have no values around them to keep.")
        }
    }

    private func refusal(toMerge other: Selection) -> JSONPathError? {
        func refusal(_ path: RecordPath, _ reason: String) -> JSONPathError {
            JSONPathError(path: path.path.description, reason: reason)
        }
        guard framing == other.framing, events == nil, other.events == nil else {
            return refusal(other.paths[0], "merged records are all of one document, all lines, or all values.")
        }
        guard paths.count + other.paths.count <= PathSet.capacity else {
            return refusal(other.paths[0], "at most \(PathSet.capacity) paths can be merged.")
        }
        for path in other.paths {
            guard let rival = paths.first(where: path.overlaps) else { continue }
            return refusal(
                path, "its records and those at \(rival.path.placeName) could be the same, or lie inside one another.")
        }
        return nil
    }

    private static func depth(ofParentAt place: JSONPath?, along path: JSONPath) throws(JSONPathError) -> Int {
        let keyDepths = path.components.indices.filter { if case .key = path.components[$0] { true } else { false } }
        guard let place else {
            if let nearest = keyDepths.last { return nearest }
            throw JSONPathError(path: path.description, reason: "it names no key, so its records have no parent.")
        }
        try place.validate()
        guard path.components.starts(with: place.components), keyDepths.contains(place.components.count) else {
            throw JSONPathError(
                path: place.description, reason: "a parent's path must be \(path.placeName) up to just before a key.")
        }
        return place.components.count
    }
}
