import StreamDecode

/// The code that streams the records of a file.
struct SuggestedCall {
    let file: String
    let isLenient: Bool
    /// `elements`, `lines` or the like, or nil for `decode`.
    let stream: String?
    let type: String
    let path: [JSONPath.Component]

    var lines: [String] {
        let decoder =
            isLenient
            ? [
                "var decoder = StreamDecoder.lenient",
                "decoder.syntax = [.trailingCommas, .comments, .nonFiniteNumbers]",
            ]
            : ["var decoder = StreamDecoder()"]
        let at = path.isEmpty ? "" : ", at: " + SwiftNames.literal(JSONPath(path).description)
        let call = "try decoder.\(stream ?? "decode")(\(type).self, from: .file(url)\(at))"
        return [
            "import Foundation", "import StreamDecode",
            "let url = URL(fileURLWithPath: \(SwiftNames.literal(file)))",
        ] + decoder + ["decoder.parser = .builtIn", stream == nil ? "print(\(call))" : call + ".forEach { print($0) }"]
    }
}
