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
            .elements, .matches,
            Option("--lines", help: "The file is JSON Lines. That is found out unless its first line is broken."),
            Option("--lenient", help: "Accept comments and NaN."),
        ] + Option.syntax,
        example: "dump.json --at rows --parts 8 | parallel streambench decode dump.json --part {}"
    ) { arguments in
        guard let count = try arguments.number("--parts", atLeast: 1) else {
            throw UsageError("split needs --parts N.")
        }
        guard arguments.operands[0] != "-" else { throw UsageError("split needs a file, which it can read again.") }
        let (file, progress) = (UserFile(path: arguments.operands[0]), ProgressBar())
        var (url, call) = (URL(fileURLWithPath: file.path), try RecordCall(arguments, file: file))
        let decoder = try StreamDecoder(arguments, progress: progress, repairs: RepairLog())
        let isLines =
            call.framing.map { $0 == .lines }
            ?? (file.isNamedLines || !arguments.has("--at") && decoder.findsLines(2, in: .file(url)))
        guard !isLines || !arguments.has("--at") && call.take != .elements else {
            throw UsageError(
                "JSON Lines is cut between lines. Pass --at and --elements to the command that reads a part.")
        }
        if call.take == nil, call.path.hasWildcard {
            Console.note(RecordCall.note(onMatchesOf: call.path))
            call.take = .matches
        }
        let parts = try progress.showing {
            if isLines { return try decoder.lineParts(of: url, count: count) }
            // `parts` would take an object for an array, and a part in which a path matches nothing is empty.
            if call.take != nil { try call.read(RawJSON.self, with: decoder, limit: 1) { _, _ in } }
            guard call.take != .matches || call.path.hasWildcard else {
                throw UsageError("--matches needs a wildcard, since one record cannot be cut.")
            }
            return try call.take == .matches
                ? decoder.parts(of: url, count: count, matching: call.path)
                : decoder.parts(of: url, count: count, at: call.path)
        }
        for part in parts { Console.print(String(decoding: try StreamEncoder().encode(part), as: UTF8.self)) }
    }
}
