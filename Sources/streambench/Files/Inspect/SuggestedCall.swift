import StreamDecode

/// The code that streams the bulk of a file.
struct SuggestedCall {
    /// A collection with fewer children is passed over if the bulk lies in a longer one inside it.
    private static let minRecords: Int = 10

    private(set) var lines: [String] = ["import Foundation", "import StreamDecode"]

    /// `topLevelCall` is `lines` or `values` for a file of many values, and nil for one document.
    init(path: String, root: Shape, models: SwiftModels, isLenient: Bool, topLevelCall: String?) {
        lines.append("let url = URL(fileURLWithPath: \(SwiftNames.literal(path == "-" ? "data.json" : path)))")
        if isLenient {
            lines += [
                "var decoder = StreamDecoder.lenient",
                "decoder.syntax = [.trailingCommas, .comments, .nonFiniteNumbers]",
            ]
        } else {
            lines.append("let decoder = StreamDecoder()")
        }
        let collections = Self.collections(along: root)
        if let topLevelCall {
            addStream(topLevelCall, of: "Root", at: [])
        } else if let (path, record) = collections.first(where: { $0.record.total >= Self.minRecords })
            ?? collections.first
        {
            addStream(
                path.last == .anyMember ? "entries" : "elements", of: models.typeName(of: record) ?? "JSONValue",
                at: path.dropLast())
        } else {
            lines.append("print(try decoder.decode(Root.self, from: .file(url)))")
        }
    }

    private mutating func addStream(_ call: String, of type: String, at path: [JSONPath.Component]) {
        let at = path.isEmpty ? "" : ", at: " + SwiftNames.literal(JSONPath(path).description)
        lines.append("try decoder.\(call)(\(type).self, from: .file(url)\(at)).forEach { print($0) }")
    }

    /// The arrays and dictionaries on the way down through whichever child takes up the most text.
    private static func collections(along root: Shape) -> [(path: [JSONPath.Component], record: Shape)] {
        var found: [(path: [JSONPath.Component], record: Shape)] = []
        var (shape, path) = (root, [JSONPath.Component]())
        while shape.kinds.count == 1, let (step, child) = shape.children.max(by: { $0.shape.bytes < $1.shape.bytes }) {
            path.append(step)
            if step == .anyElement || step == .anyMember { found.append((path, child)) }
            shape = child
        }
        return found
    }
}
