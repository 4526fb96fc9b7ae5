import Foundation
import StreamDecode

extension Command {
    static let dumps: Command = Command(
        name: "dumps",
        summary:
            "Time gzip against a pipe, filtering and editing against reading alone, cutting into parts, and cat against jq.",
        options: [
            Option("--size", "SIZE", help: "How much of generated airports. Default: 1GB."),
            Option("--parser", "NAME", help: "Only built-in or yajl. Default: both."),
            Option("--runs", "N", help: "Timed rounds. Default: 3."),
            Option("--writing", help: "Only the jobs that write, and the lines that they are compared with."),
        ],
        example: "--size 100MB"
    ) { arguments in
        let size = try arguments.size("--size") ?? 1_000_000_000
        let runs = try arguments.number("--runs", atLeast: 1) ?? 3
        let parsers: [ParserName] = try arguments.choices("--parser") ?? ParserName.allCases
        defer { Console.status("") }
        try withScratchFolder { folder in
            let isWhole = !arguments.has("--writing")
            let (files, idle) = (try DumpFiles(bytes: size, in: folder, onlyLines: !isWhole), try Measurement.idle())
            var rows = [
                ["\(size.asSize) of airports", "parser", "time", "speed", "over idle", "against"]
            ]
            for parser in parsers {
                // The last of each is the row that it is compared with.
                var works: [(title: String, scenario: Scenario, file: URL, piped: Bool, base: Int?)] = [
                    ("lines", .lines, files.lines, false, nil),
                    ("lines as Raw, a filter, RecordWriter", .rawFilter, files.lines, false, 0),
                    ("lines, one field changed, RecordWriter", .edit, files.lines, false, 0),
                    ("two streams of lines into one object", .graph, files.lines, false, 0),
                ]
                if isWhole {
                    works += [
                        ("lines behind gzip -dc", .lines, files.archive, true, nil),
                        ("lines of the .gz file", .lines, files.archive, false, works.count),
                        ("parts of an array", .parts, files.array, false, nil),
                        ("cat of an array", .cat, files.array, false, nil),
                    ]
                }
                var peaks = works.map { _ in 0 }
                let samples = try Rounds.interleaved(
                    works.enumerated().map { position, work in
                        {
                            // Replacing the last round's output is no part of the work.
                            try? FileManager.default.removeItem(at: files.output(of: work.scenario))
                            let result = try Measurement.inOwnProcess(
                                work.scenario.arguments, parser: parser, file: work.file, piped: work.piped)
                            peaks[position] = max(peaks[position], result.peakBytes)
                            return result.seconds
                        }
                    } + [{ try (isWhole ? files.timeJQ() : nil) ?? .nan }], runs: runs)
                rows += try works.enumerated().map { position, work in
                    let seconds = samples[position].median
                    let ratio = work.base.map {
                        "\(Rounds.medianRatio(samples[position], samples[$0]).fixed(2))× the time of \(works[$0].title)"
                    }
                    return [
                        work.title, parser.rawValue, seconds.asTime, (Double(size) / 1e6 / seconds).fixed(0) + " MB/s",
                        (peaks[position] - idle.peakBytes).asSize,
                        [ratio, try files.check(work.scenario)].compactMap { $0 }.joined(separator: "; "),
                    ]
                }
                let (cat, jq) = (samples[works.count - 1], samples[works.count])
                guard jq[0].isFinite else { continue }
                let seconds = jq.median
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
