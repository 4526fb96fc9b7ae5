import Foundation

extension Command {
    static let scaling: Command = Command(
        name: "scaling",
        summary: "Measure the worst shapes of input at two sizes, and the refusal of input that passes a limit.",
        options: [
            Option("--only", "NAMES", help: "Only these cases, such as allKeys,indexLoop, and no endless input."),
            Option("--parser", "NAME", help: "built-in or yajl. Default: the library's."),
            Option("--runs", "N", help: "Rounds for each case. Default: 5."),
        ],
        example: "--parser built-in"
    ) { arguments in
        defer { Console.status("") }
        let survey = ScalingSurvey(
            parser: try arguments.choice("--parser"), runs: try arguments.number("--runs", atLeast: 1) ?? 5,
            idle: try .idle())
        let only: [WorstCase]? = try arguments.choices("--only")
        let header = ["", "size", "time", "memory", "size", "time", "memory", "× time", "× memory", ""]
        let rows = try [header] + (only ?? WorstCase.allCases).map(survey.row)
        Console.status("")
        Console.print(
            "\(Table(rows: rows, rightAligned: Set(1...8)))\n\nMemory is the peak above an idle process, with the input."
        )
        guard only == nil else { return }
        let title = "Endless input, in \(EndlessInput.addressSpace >> 30) GiB of address space"
        let refusals = try [[title, "time", "memory", "refused as"]] + EndlessInput.allCases.map(survey.row)
        Console.status("")
        Console.print("\n\(Table(rows: refusals, rightAligned: [1, 2]))")
    }
}

/// Each run is a process of its own. In one process the small input alone would reuse memory that is already mapped.
private struct ScalingSurvey {
    let parser: ParserName?
    let runs: Int
    let idle: Measurement

    func row(for worst: WorstCase) throws -> [String] {
        let recipe = worst.recipe
        Console.status(recipe.title)
        return try withScratchFolder { folder in
            let files = try [recipe.count / 10, recipe.count].map { count in
                let (url, data) = (folder.appendingPathComponent("\(count).json"), Data(recipe.text(count).utf8))
                try data.write(to: url)
                return (url: url, bytes: data.count)
            }
            let work =
                files.map { (WorstCase.group, $0.url) }
                + (recipe.rival == nil ? [] : [(WorstCase.rivalGroup, files[1].url)])
            let rounds = try (0..<runs).map { _ in
                try work.map { try Measurement.inOwnProcess([$0, worst.rawValue], parser: parser, file: $1) }
            }
            let sizes = files.indices.flatMap { size in
                let own = rounds.map { $0[size] }
                return [
                    files[size].bytes.asSize, own.map(\.seconds).median.asTime, Int(own.map(memory).median).asSize,
                ]
            }
            func ratios(over other: Int) -> [String] {
                [\.seconds, memory].map { cost in rounds.map { cost($0[1]) / cost($0[other]) }.median.fixed(1) + "×" }
            }
            let remark = recipe.rival.map { "\(ratios(over: 2).joined(separator: " and ")) of \($0.title)" }
            return [recipe.title] + sizes + ratios(over: 0) + [remark ?? ""]
        }
    }

    func row(for endless: EndlessInput) throws -> [String] {
        Console.status(endless.title)
        let found = try Measurement.inOwnProcess(
            [EndlessInput.group, endless.rawValue], parser: parser, file: URL(fileURLWithPath: "/dev/null"))
        return [endless.title, found.seconds.asTime, Int(memory(found)).asSize, found.remark]
    }

    private func memory(_ measurement: Measurement) -> Double {
        Double(max(measurement.peakBytes - idle.peakBytes, 1))
    }
}
