import Foundation
import StreamDecode

extension Command {
    static let inspect: Command = Command(
        name: "inspect",
        summary: "Show the shape of a file of any size, and the call that streams its records.",
        operands: "FILE", operandCount: 1...1,
        options: [
            Option("--swift", help: "Print only Swift source: Decodable models that hold every value in the file."),
            Option("--mappable", help: "The same with Mappable models, which decode faster."),
            Option("--at", "PATH", help: "Look only inside this branch, such as data.items, and show all its paths."),
            Option(
                "--lenient",
                help:
                    "Plan for StreamDecoder.lenient: numbers among strings get one type, and comments, NaN and bad Unicode pass."
            ),
            Option(
                "--lines",
                help:
                    "Read line by line, so that --lenient can pass over broken ones. JSON Lines needs no flag otherwise."
            ),
            .parser,
        ],
        example: "dump.json --swift > Models.swift"
    ) { arguments in
        let (file, branch) = (UserFile(path: arguments.operands[0]), try arguments["--at"].map(JSONPath.init(parsing:)))
        let writesSwift = arguments.has("--swift") || arguments.has("--mappable")
        let (progress, repairs) = (ProgressBar(), RepairLog())
        let reading = EventReading(
            decoder: try StreamDecoder(arguments, progress: progress, repairs: repairs), path: branch ?? .root,
            readsLines: arguments.has("--lines"))
        let open = writesSwift ? try file.repeatable() : { .operand(file.path) }
        let inspection = try progress.showing { try Inspection(reading, open: open) }
        let values = inspection.isSeries ? ", \(inspection.reading.topLevelValues.grouped) top-level values" : ""
        if !writesSwift {
            let name = file.path == "-" ? "Standard input" : file.path
            Console.print(
                "\(name): \(progress.bytesRead.asSize)\(values)\n\n\(ShapeReport(inspection.root, branch: branch))\n")
        }
        let canReadAgain = writesSwift || file.regularURL != nil
        let isLines = reading.readsLines || inspection.isSeries && canReadAgain && inspection.isOneToALine
        let (draft, call) = progress.showing {
            inspection.draft(
                file: file.path == "-" ? "data.json" : URL(fileURLWithPath: file.path).path, isLines: isLines,
                readsAgain: writesSwift)
        }
        if writesSwift {
            let source = draft.models(isMappable: arguments.has("--mappable")).source
            Console.print(source + "\n\n" + call.lines.map { "// " + $0 }.joined(separator: "\n"))
        } else {
            Console.print(
                "With the models that --swift prints:\n" + call.lines.map { "  " + $0 }.joined(separator: "\n"))
        }
        if repairs.count > 0 { Console.note("Repaired while reading:\n\(repairs)") }
        guard let failure = inspection.failure else { return }
        Console.note("streambench: that describes only the input before this error.")
        if inspection.isSeries || arguments.has("--lenient") && !reading.readsLines {
            Console.note("If the file is JSON Lines, --lines --lenient passes over broken lines.")
        }
        throw failure
    }
}
