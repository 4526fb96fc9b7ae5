import StreamDecode

/// A shape in words: its paths, and what stands out among them.
struct ShapeReport: CustomStringConvertible {
    private struct Place {
        let steps: [JSONPath.Component]
        let shape: Shape
        /// For a field, the number of objects that could have had it.
        let chances: Int?
        /// Whether its objects are those of a place around it.
        let isRecursive: Bool

        var name: String { steps.isEmpty ? "(root)" : JSONPath(steps).description }
        var tally: Tally { shape.tally }
        var object: ObjectShape? { isRecursive ? nil : shape.object }
    }

    private static let maxPaths: Int = 200
    private static let maxFindings: Int = 10

    private let showsAll: Bool
    private var places: [Place] = []
    private var listed: Set<ObjectIdentifier> = []

    /// - Parameter branch: The path of `root`, if it is a branch that was asked for. All of a branch is shown.
    init(_ root: Shape, branch: JSONPath?) {
        self.showsAll = branch != nil
        add(root, steps: branch?.components ?? [], chances: nil)
    }

    var description: String {
        let shallowest = places.indices.sorted { places[$0].steps.count < places[$1].steps.count }
        let rows = shallowest.prefix(showsAll ? .max : Self.maxPaths).sorted().map { places[$0] }.map { place in
            [
                place.name, Self.types(of: place), place.tally.total.grouped,
                place.chances.map { Self.share(place.tally.presence, of: $0) } ?? "",
                place.tally[.null] > 0 ? Self.share(place.tally[.null], of: place.tally.total) : "",
                place.tally.sample ?? "",
            ]
        }
        var table = Table(
            rows: [["Path", "Type", "Count", "Present", "Null", "Sample"]] + rows, rightAligned: [2, 3, 4]
        ).description
        if places.count > rows.count {
            table += "\n… and \((places.count - rows.count).grouped) more paths. --at PATH shows all of a branch."
        }
        let bySize = places.sorted { $0.tally.bytes > $1.tally.bytes }
        let sections = [
            table,
            findings("Big arrays", bySize.filter { $0.shape.element != nil && $0.tally.longest >= 20 }) {
                [Self.amount($0.element, "elements"), "longest \($0.tally.longest.grouped)", $0.tally.bytes.asSize]
            },
            findings("Objects keyed by data", bySize.filter { $0.object?.member != nil }) {
                [Self.amount($0.object?.member, "members"), $0.tally.bytes.asSize]
            },
            findings("Objects that may differ by a tag", bySize.filter { $0.object?.tag != nil }) {
                $0.object?.tag.map { [JSONPath([.key($0.key)]).description, "\($0.count) kinds"] } ?? []
            },
            findings("Mixed types", places.filter { $0.tally.kinds.count > 1 }) { [$0.tally.mixture] },
        ]
        return sections.compactMap { $0 }.joined(separator: "\n\n")
    }

    private mutating func add(_ shape: Shape, steps: [JSONPath.Component], chances: Int?) {
        let isRecursive = shape.object.map { !listed.insert(ObjectIdentifier($0)).inserted } ?? false
        places.append(Place(steps: steps, shape: shape, chances: chances, isRecursive: isRecursive))
        for (step, child) in shape.children where step == .anyElement || !isRecursive {
            let chances: Int? = if case .key = step { shape.object?.count } else { nil }
            add(child, steps: steps + [step], chances: chances)
        }
    }

    private func findings(_ title: String, _ places: [Place], cells: (Shape) -> [String]) -> String? {
        guard !places.isEmpty else { return nil }
        var rows = places.prefix(showsAll ? .max : Self.maxFindings).map { ["  " + $0.name] + cells($0.shape) }
        if places.count > rows.count { rows.append(["  … and \(places.count - rows.count) more"]) }
        return "\(title)\n\(Table(rows: rows))"
    }

    private static func amount(_ child: Shape?, _ noun: String) -> String {
        "\((child?.tally.total ?? 0).grouped) \(noun)"
    }

    private static func types(of place: Place) -> String {
        let object = place.isRecursive ? "object, recursive" : place.object?.member != nil ? "dictionary" : "object"
        let names = place.tally.kinds.map { $0 == .object ? object : $0.name }
        return names.isEmpty ? "null" : names.joined(separator: " | ")
    }

    /// Never rounded to 0% or 100%, since those decide whether a field is optional.
    private static func share(_ part: Int, of whole: Int) -> String {
        guard part < whole else { return "100%" }
        let percent = Double(part) * 100 / Double(whole)
        return percent < 0.1 ? "<0.1%" : min(percent, 99.9).fixed(1) + "%"
    }
}
