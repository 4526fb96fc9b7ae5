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
            Option("--lenient", help: "Accept comments, NaN and bad Unicode, and pass over broken lines."),
        ],
        example: "dump.json --at rows"
    ) { arguments in
        let modes = ["--entries", "--lines", "--values"].filter(arguments.has)
        guard modes.count <= 1 else { throw UsageError("\(modes[0]) and \(modes[1]) exclude each other.") }
        guard arguments["--at"] == nil || modes.isEmpty || modes == ["--entries"] else {
            throw UsageError("--at does not go with \(modes[0]).")
        }
        let path = try JSONPath(parsing: arguments["--at"] ?? "")
        let (progress, repairs) = (ProgressBar(), RepairLog())
        let decoder = StreamDecoder(arguments, progress: progress, repairs: repairs)
        let source = JSONSource.operand(arguments.operands[0])
        let (seconds, count) = try progress.showing {
            try timed {
                switch modes.first {
                case "--entries": try decoder.entries(JSONValue.self, from: source, at: path).count()
                case "--lines": try decoder.lines(JSONValue.self, from: source).count()
                case "--values": try decoder.values(JSONValue.self, from: source).count()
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
