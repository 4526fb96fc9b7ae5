import StreamDecode

/// The code that streams the records of a file.
struct SuggestedCall {
    let file: String
    /// It has the settings that the code needs.
    let decoder: StreamDecoder
    /// `elements`, `lines` or the like, or nil for `decode`.
    let stream: String?
    let type: String
    let path: [JSONPath.Component]
    /// Whether the call is for the data of each server-sent event.
    let isInEvents: Bool

    var lines: [String] {
        ["import Foundation", "import StreamDecode", "let url = URL(fileURLWithPath: \(SwiftNames.literal(file)))"]
            + settings + reading
    }

    private var settings: [String] {
        let names: [(option: SyntaxOptions, name: String)] = [
            (.trailingCommas, "trailingCommas"), (.comments, "comments"), (.nonFiniteNumbers, "nonFiniteNumbers"),
            (.surroundingText, "surroundingText"), (.controlCharacters, "controlCharacters"),
        ]
        let syntax = names.filter { decoder.syntax.contains($0.option) }.map { "." + $0.name }
        let limits = [
            "maxDepth": \DecodingLimits.maxDepth, "maxRecordBytes": \.maxRecordBytes, "maxTokenBytes": \.maxTokenBytes,
        ]
        .filter { decoder.limits[keyPath: $0.value] != DecodingLimits()[keyPath: $0.value] }
        .map { "decoder.limits.\($0.key) = \(decoder.limits[keyPath: $0.value])" }
        var lines = [decoder.leniency.isEmpty ? "var decoder = StreamDecoder()" : "var decoder = StreamDecoder.lenient"]
        if syntax.count > 1 { lines.append("decoder.syntax = [\(syntax.joined(separator: ", "))]") }
        if decoder.allowsJSON5 { lines.append("decoder.allowsJSON5 = true") }
        return lines + limits.sorted() + ["decoder.parser = .builtIn"]
    }

    private var reading: [String] {
        let at = path.isEmpty ? "" : ", at: " + SwiftNames.literal(JSONPath(path).description)
        let source = isInEvents ? ".string(event.data)" : ".file(url)"
        let call = "try decoder.\(stream ?? "decode")(\(type).self, from: \(source)\(at))"
        let printing = stream == nil ? "print(\(call))" : call + ".forEach { print($0) }"
        guard isInEvents else { return [printing] }
        return [
            "try decoder.stream(.serverSentEvents(), from: .file(url)).forEach { event in",
            "    if event.data != \(SwiftNames.literal(EventData.last)) { \(printing) }", "}",
        ]
    }
}
