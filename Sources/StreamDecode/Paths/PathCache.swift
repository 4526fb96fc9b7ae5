/// The paths that models spell out for every record, parsed once.
struct PathCache {
    private var entries: [(text: String, path: JSONPath)] = []
    private var positions: [String: Int] = [:]
    /// The one after that which was asked for last. Records ask in the same order, which needs no hashing.
    private var next: Int = 0

    mutating func path(parsing text: String) -> JSONPath {
        if next == entries.count { next = 0 }
        if entries.isEmpty || entries[next].text != text { next = positions[text] ?? add(text) }
        next += 1
        return entries[next - 1].path
    }

    private mutating func add(_ text: String) -> Int {
        // A path may hold a part of the data.
        if entries.count == 1024 { self = PathCache() }
        positions[text] = entries.count
        entries.append((text, JSONPath(stringLiteral: text)))
        return entries.count - 1
    }
}
