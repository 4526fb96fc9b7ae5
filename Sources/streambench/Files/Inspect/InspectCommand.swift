import Foundation
import StreamDecode

extension Command {
    static let inspect: Command = Command(
        name: "inspect",
        summary: "Show the shape of a file of any size, and the call that streams its records.",
        operands: "FILE", operandCount: 1...1,
        options: [
            Option("--swift", help: "Print only Swift source: Decodable models for the file."),
            Option(
                "--lenient",
                help:
                    "Plan for StreamDecoder.lenient: mixed types get their usual one, and comments, NaN and bad Unicode pass."
            ),
            Option(
                "--lines",
                help:
                    "Read line by line, so that --lenient can pass over broken ones. JSON Lines needs no flag otherwise."
            ),
        ],
        example: "dump.json --swift > Models.swift"
    ) { arguments in
        let path = arguments.operands[0]
        let (progress, repairs) = (ProgressBar(), RepairLog())
        let decoder = StreamDecoder(arguments, progress: progress, repairs: repairs)
        var survey = ShapeSurvey()
        let reading = Result {
            try progress.showing {
                guard arguments.has("--lines") else {
                    return try survey.add(decoder.events(from: .operand(path), allowingMultipleValues: true))
                }
                try decoder.lines(JSONValue.self, from: .operand(path)).forEach { survey.add($0) }
            }
        }
        let root = survey.finish()
        // What was read before a fault is still worth showing.
        if root.total == 0 || root.children.isEmpty { try reading.get() }
        guard root.total > 0 else { throw RunError("the input holds no JSON value.") }

        let size = progress.bytesRead.asSize
        let models = SwiftModels(root, isLenient: arguments.has("--lenient"))
        let isLines = arguments.has("--lines") || root.total > 1 && looksLikeLines(path, decoder: decoder)
        let call = SuggestedCall(
            path: path, root: root, models: models, isLenient: arguments.has("--lenient"),
            topLevelCall: isLines ? "lines" : root.total > 1 ? "values" : nil)
        if arguments.has("--swift") {
            Console.print(models.source + "\n\n" + call.lines.map { "// " + $0 }.joined(separator: "\n"))
        } else {
            let values = root.total > 1 ? ", \(root.total.grouped) top-level values" : ""
            Console.print("\(path == "-" ? "Standard input" : path): \(size)\(values)\n\n\(ShapeReport(root))\n")
            Console.print(
                "With the models that --swift prints:\n" + call.lines.map { "  " + $0 }.joined(separator: "\n"))
        }
        if repairs.count > 0 { Console.note("Repaired while reading:\n\(repairs)") }
        guard case .failure(let error) = reading else { return }
        Console.note("streambench: that describes only the input before this error.")
        if root.total > 1 { Console.note("If the file is JSON Lines, --lines --lenient passes over broken lines.") }
        throw error
    }

    /// Whether the first records are one to a line. Only a regular file can be read again to see.
    private static func looksLikeLines(_ path: String, decoder: StreamDecoder) -> Bool {
        var strict = StreamDecoder()
        strict.syntax = decoder.syntax
        let url = URL(fileURLWithPath: path)
        guard path != "-", (try? url.resourceValues(forKeys: [.isRegularFileKey]))?.isRegularFile == true,
            let lines = try? strict.lines(JSONValue.self, from: .file(url))
        else { return false }
        return lines.results.prefix(100).allSatisfy { (try? $0.get()) != nil }
    }
}
