import Foundation

extension Command {
    static let memory: Command = Command(
        name: "memory",
        summary: "Measure peak memory on generated airports, from files and from pipes, at two sizes.",
        options: [Option("--size", "SIZE", help: "The smaller size. The larger is ten times that. Default: 100MB.")],
        example: "--size 10MB"
    ) { arguments in
        let size = try arguments.size("--size") ?? 100_000_000
        defer { Console.status("") }
        try withScratchFolder { folder in
            var survey = try MemorySurvey(folder: folder)
            let reference = try survey.measure(.reference, bytes: size, piped: false)
            for piped in [false, true] {
                try survey.measure(.whole, bytes: size, piped: piped) {
                    (Double($0.peakBytes) / Double(reference.peakBytes)).fixed(2) + "× JSONDecoder's memory"
                }
                try survey.measure(.totalOnly, bytes: size, piped: piped)
            }
            for scenario in [Scenario.lines, .entries, .elements] {
                for piped in [false, true] {
                    let small = try survey.measure(scenario, bytes: size, piped: piped, runs: 3)
                    try survey.measure(scenario, bytes: size * 10, piped: piped, runs: 3) {
                        ($0.seconds / small.seconds).fixed(1) + "× the time"
                    }
                }
                if scenario == .entries { try survey.measure(.inspect, bytes: size * 10, piped: false) }
            }
            for scenario in [Scenario.parallelElements, .repairs, .rewrite, .readBack] {
                try survey.measure(scenario, bytes: size * 10, piped: false)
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
    private var rows: [[String]] = [["", "size", "source", "time", "peak", "over idle", ""]]

    init(folder: URL) throws {
        self.folder = folder
        self.idle = try .idle()
    }

    var description: String {
        "\(Table(rows: rows, rightAligned: [1, 3, 4, 5]))\n\nAn idle process takes \(idle.peakBytes.asSize)."
    }

    /// Of several runs it reports the median time and the highest peak.
    @discardableResult
    mutating func measure(
        _ scenario: Scenario, bytes: Int, piped: Bool, runs: Int = 1, remark: (Measurement) -> String = { _ in "" }
    ) throws -> Measurement {
        Console.status("\(scenario.rawValue), \(bytes.asSize)")
        let file = try file(scenario.layout, bytes: bytes)
        let all = try (0..<runs).map { _ in try Measurement.inOwnProcess(scenario.arguments, file: file, piped: piped) }
        let result = Measurement(
            peakBytes: all.map(\.peakBytes).max() ?? 0, seconds: all.map(\.seconds).sorted()[runs / 2])
        rows.append([
            scenario.rawValue, bytes.asSize, piped ? "pipe" : "file", result.seconds.asTime, result.peakBytes.asSize,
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
