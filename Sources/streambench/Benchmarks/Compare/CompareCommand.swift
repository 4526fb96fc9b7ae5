import Foundation

extension Command {
    static let compare: Command = Command(
        name: "compare",
        summary: "Time StreamDecode against JSONDecoder, on the built-in files or on yours.",
        operands: "[FILE ...]", operandCount: 0...Int.max,
        options: [
            Option("--encode", help: "Instead, time writing the models against JSONEncoder."),
            Option(
                "--live", help: "Instead, time snapshots of a reply against closing its brackets and decoding again."),
            Option("--size", "SIZE", help: "The size of the reply for --live. Default: 135KB."),
            Option("--data", "DIR", help: "Add the public files that docs/performance.md lists, from this folder."),
            Option("--fixtures", "DIR", help: "Where the fixtures are. Default: ./Fixtures."),
            Option("--features", help: "Instead, a file for each feature of real models: enums, dates and so on."),
            Option("--keep", "DIR", help: "Write the generated files to this folder, and leave them there."),
            Option("--all", help: "Add the long list of shapes and sizes, and every way to decode them."),
            Option("--only", "NAMES", help: "Only these built-in files, separated by commas."),
            Option("--ways", "NAMES", help: "Only these ways to decode, such as decode,mappable,elements."),
            Option("--runs", "N", help: "Timed rounds for each file. Default: 15."),
            Option("--no-memory", help: "Skip the processes that measure peak memory."),
            Option("--json", help: "Print the results as JSON."),
            Option("--svg", "FILE", help: "Also draw speed and memory against file size."),
        ],
        example: "data.json --svg chart.svg"
    ) { arguments in
        let runs = try arguments.number("--runs", atLeast: 1) ?? 15
        if arguments.has("--live") { return try compareLive(arguments, runs: runs) }
        if arguments.has("--size") { throw UsageError("--size is only for --live.") }
        let measuresMemory = !arguments.has("--no-memory")
        let isBrief = arguments.operands.isEmpty && !["--all", "--only", "--svg"].contains(where: arguments.has)
        let ways: [Way]? = try arguments.choices("--ways") ?? (isBrief ? [.decode, .mappable, .macro] : nil)
        if arguments.has("--encode"), let option = ["--ways", "--svg"].first(where: arguments.has) {
            throw UsageError("\(option) is not for --encode.")
        }
        try withScratchFolder { scratch in
            let workloads =
                try arguments.operands.isEmpty
                ? builtInWorkloads(
                    arguments, isBrief: isBrief, arguments["--keep"].map(URL.init(fileURLWithPath:)) ?? scratch)
                : arguments.operands.map { try ownWorkload($0, scratch) }
            if arguments.has("--encode") {
                return try compareWriting(workloads, runs: runs, asJSON: arguments.has("--json"))
            }
            let idleBytes = measuresMemory ? try Measurement.idle().peakBytes : nil
            var comparisons: [Comparison] = []
            for workload in workloads {
                defer { Console.status("") }
                let comparison = try Comparison(workload, ways: ways, runs: runs, measuresMemory: measuresMemory)
                comparisons.append(comparison)
                Console.status("")
                if !arguments.has("--json") { Console.print("\(comparison)\n") }
            }
            try Report(idleMemoryBytes: idleBytes, files: comparisons).print(asJSON: arguments.has("--json"))
            if let path = arguments["--svg"] {
                let charted = zip(workloads, comparisons).filter { $0.0.isCharted }.map(\.1)
                let chart = Chart(comparisons: charted.isEmpty ? comparisons : charted)
                try Data(chart.svg.utf8).write(to: URL(fileURLWithPath: path))
            }
        }
    }

    private static func compareLive(_ arguments: Arguments, runs: Int) throws {
        let others = ["--encode", "--data", "--features", "--all", "--only", "--ways", "--svg"]
        if let other = arguments.operands.first ?? others.first(where: arguments.has) {
            throw UsageError("\(other) is not for --live.")
        }
        let comparison = try LiveComparison(size: arguments.size("--size"), runs: runs)
        Console.status("")
        try arguments.has("--json") ? printAsJSON(comparison) : Console.print("\(comparison)")
    }

    private static func compareWriting(_ workloads: [Workload], runs: Int, asJSON: Bool) throws {
        defer { Console.status("") }
        let files = try workloads.map { try WritingComparison($0, runs: runs) }
        Console.status("")
        guard !asJSON else { return try printAsJSON(["files": files]) }
        Console.print("Writing models that are in memory. Medians of interleaved rounds, on one thread.\n")
        Console.print(WritingComparison.summary(of: files))
    }

    private static func builtInWorkloads(_ arguments: Arguments, isBrief: Bool, _ scratch: URL) throws -> [Workload] {
        if isBrief, arguments.has("--features") { return Workload.features(in: scratch) }
        var workloads = Workload.fixtures(in: URL(fileURLWithPath: arguments["--fixtures"] ?? "Fixtures"))
        if workloads.isEmpty { Console.note("The fixtures were not found, so they are left out. See --fixtures.") }
        if let folder = arguments["--data"] {
            let files = Workload.publicFiles(in: URL(fileURLWithPath: folder), includingOtherShapes: !isBrief)
            guard !Workload.publicFiles(in: URL(fileURLWithPath: folder), includingOtherShapes: true).isEmpty else {
                throw UsageError("\(folder) has none of the files that --data is for.")
            }
            workloads += files
        }
        let addsGenerated = !isBrief || workloads.isEmpty
        workloads.append(Workload.oneRecord(in: scratch))
        if addsGenerated { workloads += Workload.generated(in: scratch) }
        if !isBrief { workloads += Workload.features(in: scratch) }
        guard let names = arguments["--only"]?.split(separator: ",") else { return workloads }
        return try names.map { name in
            guard let workload = workloads.first(where: { $0.name == name }) else {
                throw UsageError(unknown: "file", String(name), known: workloads.map(\.name))
            }
            return workload
        }
    }

    private static func ownWorkload(_ path: String, _ scratch: URL) throws -> Workload {
        var status = stat()
        let isPipe = stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFIFO
        guard path == "-" || isPipe else { return try .anyFile(URL(fileURLWithPath: path), name: path) }
        // Each contender needs the input again.
        let input = isPipe ? try FileHandle(forReadingFrom: URL(fileURLWithPath: path)) : .standardInput
        let copy = scratch.appendingPathComponent(UUID().uuidString)
        try Data().write(to: copy)
        let output = try FileHandle(forWritingTo: copy)
        while let chunk = try input.read(upToCount: 1 << 20), !chunk.isEmpty { try output.write(contentsOf: chunk) }
        return try .anyFile(copy, name: isPipe ? path : "standard input")
    }
}

private struct Report: Encodable {
    let idleMemoryBytes: Int?
    let files: [Comparison]

    /// The tables have been printed by now, unless the output is JSON.
    func print(asJSON: Bool) throws {
        guard !asJSON else { return try printAsJSON(self) }
        Console.print("Medians of interleaved rounds, on one thread unless a row says parse-ahead or parallel.")
        if let idleMemoryBytes {
            Console.print(
                "Each peak is from a process of its own that reads the file; an idle one takes \(idleMemoryBytes.asSize)."
            )
        }
        Console.print("\n\(Summary(comparisons: files))")
    }
}

private func printAsJSON(_ report: some Encodable) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    Console.print(String(decoding: try encoder.encode(report), as: UTF8.self))
}
