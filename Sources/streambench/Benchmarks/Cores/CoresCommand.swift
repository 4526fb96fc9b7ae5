import Foundation
import StreamDecode

extension Command {
    static let cores: Command = Command(
        name: "cores",
        summary: "Time the parallel streams against one thread, and against independent processes.",
        options: [
            Option("--size", "SIZE", help: "How much of generated airports. Default: 20MB."),
            Option("--threads", "N", help: "Threads for a stream, and as many processes. Default: 2."),
            Option("--parser", "NAME", help: "built-in (default) or yajl."),
            Option("--runs", "N", help: "Timed rounds. Default: 11."),
        ],
        example: "--threads 4"
    ) { arguments in
        let size = try arguments.size("--size") ?? 20_000_000
        let threads = try arguments.number("--threads", atLeast: 2) ?? 2
        let runs = try arguments.number("--runs", atLeast: 1) ?? 11
        let parser: ParserName = try arguments.choice("--parser") ?? .builtIn
        defer { Console.status("") }
        try withScratchFolder { folder in
            let array = folder.appendingPathComponent("array.json")
            try Generator.write(.bytes(size), of: Generator.Kind.airports.record, as: .array, to: array)
            let data = try Data(contentsOf: array)
            let expected = try JSONDecoder().decode([Airport].self, from: data)
            let streams = try AirportModel.allCases.flatMap { model in
                try ParallelStream.Kind.allCases.map {
                    try ParallelStream($0, model: model, of: expected, threads: threads, parser: parser, in: folder)
                }
            }
            // JSONDecoder is slower on lines than on the array, so the array is the reference for both.
            let reference = {
                let work = [Lineup.airports.rawValue, Way.reference.rawValue] + ParallelStream.timingOptions
                return try Measurement.inOwnProcess(work, file: array).seconds
            }
            let works = [reference] + streams.flatMap { [$0.serialSeconds, $0.parallelSeconds, $0.processSeconds] }
            let samples = try Rounds.interleaved(works, runs: runs)
            func ratio(_ first: Int, _ second: Int) -> Double { Rounds.medianRatio(samples[first], samples[second]) }
            let rows = try streams.enumerated().map { position, stream in
                let (serial, parallel, processes) = (position * 3 + 1, position * 3 + 2, position * 3 + 3)
                let shares = try [false, true].map { fromFile in
                    let shares = try (0..<min(runs, 5)).map { _ in try stream.serialShare(fromFile: fromFile) }
                    return shares.median
                }
                return ["\(stream.kind), \(stream.model.title)"]
                    + [serial, parallel, processes].map { ratio(0, $0).fixed(1) + "×" }
                    + ([ratio(processes, parallel)] + shares).map { ($0 * 100).fixed(1) + "%" }
            }
            let header = [
                "× JSONDecoder, \(data.count.asSize)", "1 thread", "\(threads) threads", "\(threads) processes",
                "threads / processes", "serial share", "from a file",
            ]
            Console.status("")
            Console.print(Table(rows: [header] + rows, rightAligned: Set(1...6)).description)
        }
    }
}
