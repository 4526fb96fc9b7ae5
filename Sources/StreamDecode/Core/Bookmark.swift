/// A place between two records, with all that it takes to read on from there. Its names are part of a stored format.
struct Bookmark: Hashable, Sendable, Codable {
    /// A container that is open there. The top level of `lines` and `values` counts as an array.
    struct Level: Hashable, Sendable, Codable {
        /// For an array: how many elements have begun.
        var count: Int?
        /// For an object: the key of the member that began last, if one has. The innermost is not needed, and is empty.
        var key: String?

        var isObject: Bool { count == nil }
        var hasChildren: Bool { key != nil || count ?? 0 > 0 }
        /// The step to that element or member.
        var step: JSONPath.Component { count.map { .index($0 - 1) } ?? .key(key ?? "") }
    }

    static var maxCheckedBytes: Int { 64 }

    let offset: Int
    let line: Int
    let column: Int
    let open: [Level]
    /// How much of the text before the place `digest` covers.
    let digestBytes: Int
    let digest: Fingerprint

    var position: TextPosition { TextPosition(offset: offset, line: line, lineStart: offset - column + 1) }

    /// Whether the numbers are ones that can be counted on from.
    var isSound: Bool {
        let range = 0...Int.max / 4
        return range ~= offset && range ~= line && line > 0 && 1...offset + 1 ~= column
            && 0...min(offset, Self.maxCheckedBytes) ~= digestBytes && open.dropLast().allSatisfy(\.hasChildren)
            && open.allSatisfy { level in level.count.map { range ~= $0 && level.key == nil } ?? true }
    }
}

extension Bookmark {
    /// - Parameter text: What comes just before the position.
    init(at position: TextPosition, after text: Bytes, inside open: [Level]) {
        let checked = text.slice(max(text.count - Self.maxCheckedBytes, 0)..<text.count)
        self.init(
            offset: position.offset, line: position.line, column: position.column, open: open,
            digestBytes: checked.count, digest: Fingerprint(of: checked))
    }
}

extension Bookmark.Level {
    /// The container in which `step` has been taken.
    init(after step: JSONPath.Component) {
        if case .index(let index) = step { self.count = index + 1 }
        if case .key(let key) = step { self.key = key }
    }
}
