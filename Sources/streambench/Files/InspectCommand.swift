import Foundation
import StreamDecode

extension Command {
    static let inspect: Command = Command(
        name: "inspect",
        summary: "Show the shape of files of any size, or write Swift models for them.",
        operands: "FILE...", operandCount: 1...Int.max,
        options: ModelOptions.options + [
            Option("--limit", "N", help: "Stop after this many records."),
            Option("--at", "PATH", help: "Look only inside this branch, such as data.items, and show all its paths."),
            .elements, .matches,
            Option("--lines", help: "Read line by line, so that --lenient can pass over broken ones."), .events,
            Option(
                "--lenient",
                help:
                    "Plan for StreamDecoder.lenient: numbers among strings get one type, and comments, NaN and bad Unicode pass."
            ),
        ] + Option.syntax,
        example: "dump.json --swift > Models.swift"
    ) { arguments in
        let (models, files) = (try ModelOptions(arguments), arguments.operands.map(UserFile.init))
        let (progress, repairs) = (ProgressBar(), RepairLog())
        let asked = try RecordCall(arguments, file: files[0])
        let inspection = try progress.showing {
            try Inspection(arguments, asked: asked, files: files, models: models, progress: progress, repairs: repairs)
        }
        let reading = inspection.reading
        let sample =
            reading.hasReachedLimit ? "a sample: the first \((reading.limit?.count ?? 0).grouped) records" : nil
        if models == nil {
            let name =
                files.count > 1 ? "\(files.count) files" : files[0].path == "-" ? "Standard input" : files[0].path
            let values = inspection.isSeries ? ", \(reading.topLevelValues.reduce(0, +).grouped) top-level values" : ""
            let report = ShapeReport(inspection.root, branch: arguments.has("--at") ? reading.path : nil)
            Console.print("\(name): \(sample ?? progress.bytesRead.asSize + values)\n\n\(report)\n")
        }
        if asked.take == nil, arguments.has("--at"), inspection.isSeries || reading.path.hasWildcard,
            inspection.root.tally[.array] > 0
        {
            Console.note(RecordCall.note(onMatchesOf: reading.path))
        }
        let canReadAgain = files[0].regularURL != nil || models != nil && reading.limit == nil
        let isLines =
            reading.framing == .lines
            || reading.framing != .events && inspection.isSeries && canReadAgain && inspection.isOneToALine
        let (source, call) = try progress.showing {
            try inspection.draft(
                file: files[0].path == "-" ? "data.json" : URL(fileURLWithPath: files[0].path).path, isLines: isLines,
                take: asked.take, readsAgain: models != nil)
        }
        if models == nil {
            Console.print(
                "With the models that --swift prints:\n" + call.lines.map { "  " + $0 }.joined(separator: "\n"))
        } else {
            let warning = sample.map { "// These models are from \($0). Others may not fit them.\n\n" } ?? ""
            Console.print(warning + source.source + "\n\n" + call.lines.map { "// " + $0 }.joined(separator: "\n"))
        }
        if repairs.count > 0 { Console.note("Repaired while reading:\n\(repairs)") }
        guard let failure = inspection.failure else { return }
        let place = files.count > 1 ? ", which is in \(files[reading.topLevelValues.count - 1].path)" : ""
        Console.note("streambench: that describes only the input before this error\(place).")
        if reading.framing != .lines, reading.framing != .events, inspection.isSeries || arguments.has("--lenient") {
            Console.note(RecordCall.brokenLinesNote)
        }
        throw failure
    }
}

extension Inspection {
    fileprivate init(
        _ arguments: Arguments, asked: RecordCall, files: [UserFile], models: ModelOptions?, progress: ProgressBar,
        repairs: RepairLog
    ) throws {
        let decoder = try StreamDecoder(arguments, progress: progress, repairs: repairs)
        let limit = try arguments.number("--limit", atLeast: 1)
        // Only a lenient decoder needs the lines apart, which is slower.
        let byName: RecordCall.Framing = decoder.leniency.isEmpty ? .values : .lines
        var reading = EventReading(
            decoder: decoder, path: asked.take == .elements ? asked.recordPath : asked.path,
            framing: asked.framing ?? (files.allSatisfy(\.isNamedLines) ? byName : nil))
        var sources: [() throws -> JSONSource] = try files.map { file in
            models != nil && limit == nil ? try file.repeatable() : { .operand(file.path) }
        }
        if let limit {
            // A small file may not show where the records are.
            let telling = files.indices.max { files[$0].size ?? .max < files[$1].size ?? .max } ?? 0
            var call = try RecordCall(arguments, file: files[telling])
            _ = try call.guess(from: files[telling], decoder: decoder, mayChoosePath: true)
            reading.limit = (call.recordPath, limit)
            sources[telling] = { [call] in call.source }
        }
        let counted: [() throws -> JSONSource] = sources.map { open in
            {
                progress.startFile()
                return try open()
            }
        }
        try self.init(
            reading, files: counted, options: models ?? ModelOptions(),
            keepsEvents: models != nil && limit != nil && files.contains { $0.regularURL == nil })
    }
}
