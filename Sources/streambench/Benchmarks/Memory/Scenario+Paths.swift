import StreamDecode

// The scenarios with several paths, parents and kept values.
extension Scenario {
    private enum Item {
        case node(Airport)
        case edge(Airport)
    }

    private struct Named: Decodable {
        let name: String
    }

    /// A `Province` without its cities.
    private struct Heading: Decodable {
        let code: String
        let name: String
        let center: [Double]?
    }

    /// Returns the number of records.
    func followPaths(in source: JSONSource, _ decoder: StreamDecoder) throws -> Int {
        let items = Records.merged(
            .elements(Airport.self, at: "graph.nodes").map(Item.node),
            .elements(Airport.self, at: "graph.edges").map(Item.edge))
        let cities = Records.elements(City.self, at: "[*].cities")
        switch self {
        case .wildcard: return try decoder.elements(Airport.self, from: source, at: "graph.*").count()
        case .merged: return try decoder.stream(items, from: source).count()
        case .largeParent: return try decoder.stream(items.withParent(Named.self, at: .root), from: source).count()
        case .parents: return try decoder.stream(cities.withParent(Heading.self), from: source).count()
        case .kept:
            let stream = try decoder.stream(cities, from: source, keeping: ["[*].name"])
            var count = 0
            while try stream.next() != nil {
                guard try stream.kept(String.self, at: "[*].name") != nil else {
                    throw RunError("a province has no name.")
                }
                count += 1
            }
            return count
        default: return try decoder.stream(cities, from: source).count()
        }
    }
}
