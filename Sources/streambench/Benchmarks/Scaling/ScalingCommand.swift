import Foundation

extension Command {
    static let scaling: Command = Command(
        name: "scaling",
        summary: "Time the worst shapes of input at two sizes, and the refusal of input that passes a limit.",
        example: ""
    ) { _ in
        defer { Console.status("") }
        var rows = [["", "size", "time", "size", "time", "ratio"]]
        for worst in WorstCase.allCases {
            let recipe = worst.recipe
            Console.status(recipe.title)
            let inputs = [recipe.count / 10, recipe.count].map { Data(recipe.text($0).utf8) }
            let times = try medianTimes(of: worst, on: inputs)
            rows.append(
                [recipe.title] + (0..<2).flatMap { [inputs[$0].count.asSize, times[$0].asTime] } + [
                    (times[1] / times[0]).fixed(1) + "×"
                ])
        }
        var refusals = [["Endless input", "refused after", "time", "by"]]
        for endless in EndlessInput.all {
            Console.status(endless.name)
            let (seconds, (bytes, kind)) = try timed(endless.feedUntilRefused)
            refusals.append([endless.name, bytes.asSize, seconds.asTime, "\(kind)"])
        }
        Console.status("")
        Console.print(
            "\(Table(rows: rows, rightAligned: Set(1...5)))\n\n\(Table(rows: refusals, rightAligned: [1, 2]))")
    }

    /// Each run is a process of its own. In one process the small input alone would reuse memory that is already mapped.
    private static func medianTimes(of worst: WorstCase, on inputs: [Data]) throws -> [Double] {
        try withScratchFolder { folder in
            let files = inputs.indices.map { folder.appendingPathComponent("\($0).json") }
            for (input, file) in zip(inputs, files) { try input.write(to: file) }
            let rounds = try (0..<5).map { _ in
                try files.map { try Measurement.inOwnProcess([WorstCase.group, worst.rawValue], file: $0).seconds }
            }
            return files.indices.map { size in rounds.map { $0[size] }.sorted()[2] }
        }
    }
}
