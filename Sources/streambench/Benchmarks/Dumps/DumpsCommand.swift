import Foundation
import StreamDecode

extension Command {
    static let dumps: Command = Command(
        name: "dumps",
        summary: "Time the jobs on a large dump: rewriting it, archives, several paths and parents, parts and cat.",
        options: [
            Option("--size", "SIZE", help: "How much generated JSON. Default: 1GB."),
            Option("--parser", "NAME", help: "Only built-in or yajl. Default: both."),
            Option("--runs", "N", help: "Timed rounds. Default: 3."),
            Option(
                "--only", "GROUPS", help: "Some of writing, editing, archives, merged, parents and tools. Default: all."
            ),
        ],
        example: "--size 100MB"
    ) { arguments in
        let size = try arguments.size("--size") ?? 1_000_000_000
        let runs = try arguments.number("--runs", atLeast: 1) ?? 3
        let parsers: [ParserName] = try arguments.choices("--parser") ?? ParserName.allCases
        let groups: [DumpWork.Group] = try arguments.choices("--only") ?? DumpWork.Group.allCases
        let idle = try Measurement.idle()
        defer { Console.status("") }
        var rows = [[size.asSize, "parser", "time", "speed", "over idle", "against"]]
        for group in groups {
            try withScratchFolder { folder in
                let files = try DumpFiles(group.works.map(\.file), bytes: size, in: folder)
                for parser in parsers {
                    rows += try Self.rows(of: group, files, parser: parser, runs: runs, idle: idle)
                }
            }
        }
        Console.status("")
        Console.print(Table(rows: rows, rightAligned: [2, 3, 4]).description)
    }

    private static func rows(
        of group: DumpWork.Group, _ files: DumpFiles, parser: ParserName, runs: Int, idle: Measurement
    )
        throws -> [[String]]
    {
        func speed(_ bytes: Int, _ seconds: Double) -> String { (Double(bytes) / 1e6 / seconds).fixed(0) + " MB/s" }
        let works = group.works
        var peaks = works.map { _ in 0 }
        let samples = try Rounds.interleaved(
            works.enumerated().map { position, work in
                {
                    // Replacing the last round's output is no part of the work.
                    try? FileManager.default.removeItem(at: files.output(of: work.scenario))
                    let result = try Measurement.inOwnProcess(
                        work.scenario.arguments, parser: parser, file: files[work.file], piped: work.isPiped)
                    peaks[position] = max(peaks[position], result.peakBytes)
                    return result.seconds
                }
            } + [{ try (group == .tools ? files.timeJQ() : nil) ?? .nan }], runs: runs)
        let rows = try works.enumerated().map { position, work in
            let seconds = samples[position].median
            let ratio = work.base.map {
                "\(Rounds.medianRatio(samples[position], samples[$0]).fixed(2))× the time of \(works[$0].title)"
            }
            return [
                work.title, parser.rawValue, seconds.asTime, speed(files.bytes, seconds),
                (peaks[position] - idle.peakBytes).asSize,
                [ratio, try files.check(work.scenario)].compactMap { $0 }.joined(separator: "; "),
            ]
        }
        let (cat, jq) = (samples[works.count - 1], samples[works.count])
        guard jq[0].isFinite else { return rows }
        return rows + [
            [
                "jq -c '.[]' on a tenth of it", "", jq.median.asTime, speed(files.bytes / 10, jq.median), "",
                "cat has \((Rounds.medianRatio(jq, cat) * 10).fixed(1))× its speed",
            ]
        ]
    }
}
