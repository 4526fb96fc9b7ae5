import Foundation
import StreamDecode

extension Command {
    static let inspect: Command = Command(
        name: "inspect",
        summary: "Show the shape of a file of any size, and the call that streams its records.",
        operands: "FILE|-", operandCount: 1...1,
        options: [Option("--swift", help: "Print only Swift source: Decodable models for the file."), .relaxed],
        example: "dump.json --swift > Models.swift"
    ) { arguments in
        let path = arguments.operands[0]
        let progress = ProgressBar()
        let decoder = StreamDecoder(arguments, progress: progress)
        let root = try progress.showing {
            try ShapeSurvey(decoder.events(from: .operand(path), allowingMultipleValues: true)).root
        }
        guard root.total > 0 else { throw RunError("the input is empty: it holds no JSON value.") }
        let size = progress.bytesRead.asSize
        let models = SwiftModels(root)
        let call = SuggestedCall(root: root, models: models, isRelaxed: arguments.has(Option.relaxed.name)) {
            looksLikeLines(path, decoder: decoder)
        }
        if arguments.has("--swift") {
            Console.print(models.source + "\n\n" + call.lines.map { "// " + $0 }.joined(separator: "\n"))
        } else {
            let values = root.total > 1 ? ", \(root.total.grouped) top-level values" : ""
            Console.print("\(path == "-" ? "Standard input" : path): \(size)\(values)\n\n\(ShapeReport(root))\n")
            Console.print(
                "With the models that --swift prints:\n" + call.lines.map { "  " + $0 }.joined(separator: "\n"))
        }
    }

    /// Whether the first records are one to a line. Only a regular file can be read again to see.
    private static func looksLikeLines(_ path: String, decoder: StreamDecoder) -> Bool {
        let url = URL(fileURLWithPath: path)
        guard path != "-", (try? url.resourceValues(forKeys: [.isRegularFileKey]))?.isRegularFile == true,
            let lines = try? decoder.lines(JSONValue.self, from: .file(url))
        else { return false }
        return lines.results.prefix(100).allSatisfy { (try? $0.get()) != nil }
    }
}

/// The call that streams the bulk of a file.
private struct SuggestedCall {
    /// A collection with fewer children is passed over if the bulk lies in a longer one inside it.
    private static let minRecords: Int = 10

    private(set) var lines: [String] = []

    init(root: Shape, models: SwiftModels, isRelaxed: Bool, looksLikeLines: () -> Bool) {
        lines = ["\(isRelaxed ? "var" : "let") decoder = StreamDecoder()"]
        if isRelaxed {
            lines += [
                "decoder.syntax = [.trailingCommas, .comments, .nonFiniteNumbers]",
                "decoder.leniency = .replaceInvalidUnicode",
            ]
        }
        let collections = Self.collections(along: root)
        if root.total > 1 {
            addStream(looksLikeLines() ? "lines" : "values", of: "Root", at: [])
        } else if let (path, record) = collections.first(where: { $0.record.total >= Self.minRecords })
            ?? collections.first
        {
            addStream(
                path.last == .anyMember ? "entries" : "elements", of: models.typeName(of: record) ?? "JSONValue",
                at: path.dropLast())
        } else {
            lines.append("let root = try decoder.decode(Root.self, from: .file(url))")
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
