import Foundation
import StreamDecode

extension Command {
    static let dumps: Command = Command(
        name: "dumps",
        summary:
            "Time gzip against a pipe, filtering through Raw against reading alone, cutting into parts, and cat against jq.",
        options: [
            Option("--size", "SIZE", help: "How much of generated airports. Default: 1GB."),
            Option("--parser", "NAME", help: "Only built-in or yajl. Default: both."),
            Option("--runs", "N", help: "Timed rounds. Default: 3."),
        ],
        example: "--size 100MB"
    ) { arguments in
        let size = try arguments.size("--size") ?? 1_000_000_000
        let runs = try arguments.number("--runs", atLeast: 1) ?? 3
        let parsers: [ParserName] = try arguments.choices("--parser") ?? ParserName.allCases
        defer { Console.status("") }
        try withScratchFolder { folder in
            let (files, idle) = (try DumpFiles(bytes: size, in: folder), try Measurement.idle())
            var rows = [
                ["\(size.asSize) of airports", "parser", "time", "speed", "over idle", "speed against the row above"]
            ]
            for parser in parsers {
                let works: [(title: String, scenario: Scenario, file: URL, piped: Bool, isCompared: Bool)] = [
                    ("lines behind gzip -dc", .lines, files.archive, true, false),
                    ("lines of the .gz file", .lines, files.archive, false, true),
                    ("lines", .lines, files.lines, false, false),
                    ("lines as Raw, a filter, RecordWriter", .rawFilter, files.lines, false, true),
                    ("parts of an array", .parts, files.array, false, false),
                    ("cat of an array", .cat, files.array, false, false),
                ]
                var peaks = works.map { _ in 0 }
                let samples = try Rounds.interleaved(
                    works.enumerated().map { position, work in
                        {
                            // Replacing the last round's output is no part of the work.
                            if work.scenario == .rawFilter { try? FileManager.default.removeItem(at: files.filtered) }
                            let result = try Measurement.inOwnProcess(
                                work.scenario.arguments, parser: parser, file: work.file, piped: work.piped)
                            peaks[position] = max(peaks[position], result.peakBytes)
                            return result.seconds
                        }
                    } + [{ try files.timeJQ() ?? .nan }], runs: runs)
                let share = try files.checkFiltered()
                rows += works.enumerated().map { position, work in
                    let seconds = samples[position].sorted()[samples[position].count / 2]
                    let ratio =
                        work.isCompared
                        ? Rounds.medianRatio(samples[position - 1], samples[position]).fixed(2) + "×" : ""
                    return [
                        work.title, parser.rawValue, seconds.asTime, (Double(size) / 1e6 / seconds).fixed(0) + " MB/s",
                        (peaks[position] - idle.peakBytes).asSize,
                        ratio + (work.scenario == .rawFilter ? ", \((share * 100).fixed(0))% kept, byte for byte" : ""),
                    ]
                }
                let (cat, jq) = (samples[works.count - 1], samples[works.count])
                guard jq[0].isFinite else { continue }
                let seconds = jq.sorted()[jq.count / 2]
                rows.append([
                    "jq -c '.[]' on a tenth of it", "", seconds.asTime,
                    (Double(size) / 1e7 / seconds).fixed(0) + " MB/s", "",
                    "cat has \((Rounds.medianRatio(jq, cat) * 10).fixed(1))× its speed",
                ])
            }
            Console.status("")
            Console.print(Table(rows: rows, rightAligned: [2, 3, 4]).description)
        }
    }
}
