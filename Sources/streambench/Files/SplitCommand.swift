import Foundation
import StreamDecode

extension Command {
    static let split: Command = Command(
        name: "split",
        summary: "Cut a file into parts that other processes can read, and print one on each line.",
        operands: "FILE", operandCount: 1...1,
        options: [
            Option("--parts", "N", help: "How many."),
            Option("--at", "PATH", help: "Where the records are, such as data.items. Default: the root."),
            Option("--lines", help: "The file is JSON Lines. That is found out unless its first line is broken."),
            Option("--lenient", help: "Accept comments and NaN."),
            .parser,
        ],
        example: "dump.json --at rows --parts 8 | parallel streambench decode dump.json --part {}"
    ) { arguments in
        guard let count = try arguments.number("--parts", atLeast: 1) else {
            throw UsageError("split needs --parts N.")
        }
        guard arguments.operands[0] != "-" else { throw UsageError("split needs a file, which it can read again.") }
        guard !arguments.has("--at") || !arguments.has("--lines") else {
            throw UsageError("--at does not go with --lines.")
        }
        let (url, path) = (URL(fileURLWithPath: arguments.operands[0]), try JSONPath(parsing: arguments["--at"] ?? ""))
        let progress = ProgressBar()
        let decoder = try StreamDecoder(arguments, progress: progress, repairs: RepairLog())
        let isLines = arguments.has("--lines") || !arguments.has("--at") && decoder.findsLines(2, in: .file(url))
        let parts = try progress.showing {
            try isLines ? decoder.lineParts(of: url, count: count) : decoder.parts(of: url, count: count, at: path)
        }
        let writer = try RecordWriter(to: .fileHandle(.standardOutput), format: .lines)
        for part in parts { try writer.append(part) }
        try writer.finish()
    }
}
