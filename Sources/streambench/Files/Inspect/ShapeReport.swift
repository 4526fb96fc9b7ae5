import StreamDecode

/// A shape in words: its paths, and what stands out among them.
struct ShapeReport: CustomStringConvertible {
    private struct Place {
        let steps: [JSONPath.Component]
        let shape: Shape
        /// For a field, the number of objects that could have had it.
        let chances: Int?

        var name: String { steps.isEmpty ? "(root)" : JSONPath(steps).description }
    }

    private static let maxPaths: Int = 200
    private static let maxFindings: Int = 10

    private var places: [Place] = []

    init(_ root: Shape) {
        add(Place(steps: [], shape: root, chances: nil))
    }

    var description: String {
        let rows = places.prefix(Self.maxPaths).map { place in
            [
                place.name, Self.types(of: place.shape), place.shape.total.grouped,
                place.chances.map { Self.share(place.shape.presence, of: $0) } ?? "",
                place.shape[.null] > 0 ? Self.share(place.shape[.null], of: place.shape.total) : "",
                place.shape.sample ?? "",
            ]
        }
        var table = Table(
            rows: [["Path", "Type", "Count", "Present", "Null", "Sample"]] + rows, rightAligned: [2, 3, 4]
        ).description
        if places.count > rows.count { table += "\n… and \((places.count - rows.count).grouped) more paths" }
        let bySize = places.sorted { $0.shape.bytes > $1.shape.bytes }
        let sections = [
            table,
            findings("Big arrays", bySize.filter { $0.shape.element != nil && $0.shape.longest >= 20 }) {
                [Self.amount($0.element, "elements"), "longest \($0.longest.grouped)", $0.bytes.asSize]
            },
            findings("Objects keyed by data", bySize.filter { $0.shape.member != nil }) {
                [Self.amount($0.member, "members"), $0.bytes.asSize]
            },
            findings("Mixed types", places.filter { $0.shape.kinds.count > 1 }) { [$0.mixture] },
        ]
        return sections.compactMap { $0 }.joined(separator: "\n\n")
    }

    private mutating func add(_ place: Place) {
        places.append(place)
        for (step, shape) in place.shape.children {
            let chances: Int? = if case .key = step { place.shape[.object] } else { nil }
            add(Place(steps: place.steps + [step], shape: shape, chances: chances))
        }
    }

    private func findings(_ title: String, _ places: [Place], cells: (Shape) -> [String]) -> String? {
        guard !places.isEmpty else { return nil }
        var rows = places.prefix(Self.maxFindings).map { ["  " + $0.name] + cells($0.shape) }
        if places.count > rows.count { rows.append(["  … and \(places.count - rows.count) more"]) }
        return "\(title)\n\(Table(rows: rows))"
    }

    private static func amount(_ child: Shape?, _ noun: String) -> String {
        "\((child?.total ?? 0).grouped) \(noun)"
    }

    private static func types(of shape: Shape) -> String {
        if shape.holdsItsOwner { return "array, recursive" }
        let names = shape.kinds.map { $0 == .object && shape.member != nil ? "dictionary" : $0.name }
        return names.isEmpty ? "null" : names.joined(separator: " | ")
    }

    /// Never rounded to 0% or 100%, since those decide whether a field is optional.
    private static func share(_ part: Int, of whole: Int) -> String {
        guard part < whole else { return "100%" }
        let percent = Double(part) * 100 / Double(whole)
        return percent < 0.1 ? "<0.1%" : min(percent, 99.9).fixed(1) + "%"
    }
}
