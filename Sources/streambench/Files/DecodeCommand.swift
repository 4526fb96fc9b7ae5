import Foundation
import StreamDecode

extension Command {
    static let decode: Command = Command(
        name: "decode",
        summary: "Stream the records of a file, and report their number, the time and the peak memory.",
        operands: "FILE", operandCount: 1...1,
        options: [
            Option("--at", "PATH", help: "Where the records are, such as data.items or '[*].city'. Default: the root."),
            Option("--entries", help: "The records are the members of an object, not the elements of an array."),
            Option("--lines", help: "The file is JSON Lines."),
            Option("--values", help: "The file is values that follow one another."),
            Option("--part", "PART", help: "Only this part, as split prints it. It says where the records are."),
            Option("--lenient", help: "Accept comments, NaN and bad Unicode, and pass over broken lines."),
        ],
        example: "dump.json --at rows"
    ) { arguments in
        let modes = ["--entries", "--lines", "--values"].filter(arguments.has)
        guard modes.count <= 1 else { throw UsageError("\(modes[0]) and \(modes[1]) exclude each other.") }
        guard arguments["--at"] == nil || modes.isEmpty || modes == ["--entries"] else {
            throw UsageError("--at does not go with \(modes[0]).")
        }
        let part = try PartOption(arguments)
        let path = try JSONPath(parsing: arguments["--at"] ?? part?.path ?? "")
        let (progress, repairs) = (ProgressBar(), RepairLog())
        let decoder = StreamDecoder(arguments, progress: progress, repairs: repairs)
        let file = arguments.operands[0]
        let source = part.map { JSONSource.part($0.part, of: URL(fileURLWithPath: file)) } ?? .operand(file)
        let (seconds, count) = try progress.showing {
            try timed {
                switch modes.first ?? part.map({ "--" + $0.call }) {
                case "--entries": try decoder.entries(JSONValue.self, from: source, at: path).count()
                case "--lines": try decoder.lines(JSONValue.self, from: source, at: path).count()
                case "--values": try decoder.values(JSONValue.self, from: source, at: path).count()
                case "--matches": try decoder.matches(JSONValue.self, from: source, at: path).count()
                default: try decoder.elements(JSONValue.self, from: source, at: path).count()
                }
            }
        }
        let rows = [
            ["records", count.grouped], ["size", progress.bytesRead.asSize], ["time", seconds.asTime],
            ["speed", (Double(progress.bytesRead) / 1e6 / seconds).fixed(0) + " MB/s"],
            ["peak memory", PeakMemory.ofThisProcess.asSize],
        ]
        Console.print(Table(rows: rows).description + (repairs.count > 0 ? "\n\n\(repairs)" : ""))
    }
}
