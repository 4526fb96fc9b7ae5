import Foundation

extension Command {
    static let memory: Command = Command(
        name: "memory",
        summary: "Measure peak memory on generated airports, from files and from pipes, at two sizes.",
        options: [
            Option("--size", "SIZE", help: "The smaller size. The larger is ten times that. Default: 100MB."),
            Option("--parser", "NAME", help: "Only built-in or yajl. Default: both."),
            Option("--runs", "N", help: "How often to run each stream, for its median time. Default: 3."),
        ],
        example: "--size 10MB"
    ) { arguments in
        let size = try arguments.size("--size") ?? 100_000_000
        let runs = try arguments.number("--runs", atLeast: 1) ?? 3
        let parsers: [ParserName] = try arguments.choices("--parser") ?? ParserName.allCases
        let sources = parsers.flatMap { parser in [false, true].map { (parser: parser, piped: $0) } }
        defer { Console.status("") }
        try withScratchFolder { folder in
            var survey = try MemorySurvey(folder: folder)
            let reference = try survey.measure(.reference, nil, bytes: size, piped: false)
            for (parser, piped) in sources {
                try survey.measure(.whole, parser, bytes: size, piped: piped) {
                    (Double($0.peakBytes) / Double(reference.peakBytes)).fixed(2) + "× JSONDecoder's memory"
                }
                try survey.measure(.totalOnly, parser, bytes: size, piped: piped)
            }
            for scenario in [Scenario.lines, .entries, .elements] {
                for (parser, piped) in sources {
                    let small = try survey.measure(scenario, parser, bytes: size, piped: piped, runs: runs)
                    try survey.measure(scenario, parser, bytes: size * 10, piped: piped, runs: runs) {
                        ($0.seconds / small.seconds).fixed(1) + "× the time"
                    }
                }
                let onSameFile: [Scenario] =
                    [.lines: [.parallelLines, .checkedLines], .entries: [.inspect]][scenario] ?? []
                for other in onSameFile {
                    for parser in parsers { try survey.measure(other, parser, bytes: size * 10, piped: false) }
                }
            }
            for scenario in [Scenario.parallelElements, .repairs, .rewrite, .readBack] {
                for parser in parsers { try survey.measure(scenario, parser, bytes: size * 10, piped: false) }
            }
            Console.status("")
            Console.print(survey.description)
        }
    }
}

private struct MemorySurvey: CustomStringConvertible {
    private let folder: URL
    private let idle: Measurement
    private var layoutOnDisk: Generator.Layout?
    private var rows: [[String]] = [["", "parser", "size", "source", "time", "peak", "over idle", ""]]

    init(folder: URL) throws {
        self.folder = folder
        self.idle = try .idle()
    }

    var description: String {
        "\(Table(rows: rows, rightAligned: [2, 4, 5, 6]))\n\nAn idle process takes \(idle.peakBytes.asSize)."
    }

    /// Of several runs it reports the median time and the highest peak.
    @discardableResult
    mutating func measure(
        _ scenario: Scenario, _ parser: ParserName?, bytes: Int, piped: Bool, runs: Int = 1,
        remark: (Measurement) -> String = { _ in "" }
    ) throws -> Measurement {
        Console.status("\(scenario.title), \(bytes.asSize)")
        let file = try file(scenario.layout, bytes: bytes)
        let all = try (0..<runs).map { _ in
            try Measurement.inOwnProcess(scenario.arguments, parser: parser, file: file, piped: piped)
        }
        let result = Measurement(
            peakBytes: all.map(\.peakBytes).max() ?? 0, seconds: all.map(\.seconds).median)
        rows.append([
            scenario.title, parser?.rawValue ?? "", bytes.asSize, piped ? "pipe" : "file", result.seconds.asTime,
            result.peakBytes.asSize,
            (result.peakBytes - idle.peakBytes).asSize, remark(result),
        ])
        return result
    }

    /// Only one layout's files are on the disk at a time.
    private mutating func file(_ layout: Generator.Layout, bytes: Int) throws -> URL {
        if layoutOnDisk != layout {
            for old in try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil) {
                try FileManager.default.removeItem(at: old)
            }
            layoutOnDisk = layout
        }
        let file = folder.appendingPathComponent("\(bytes).json")
        if !FileManager.default.fileExists(atPath: file.path) {
            try Generator.write(.bytes(bytes), of: Generator.Kind.airports.record, as: layout, to: file)
        }
        return file
    }
}
