import Foundation
import StreamDecode

extension Command {
    static let cat: Command = Command(
        name: "cat",
        summary: "Print the records of a file as JSON Lines, as they are written.",
        operands: "FILE", operandCount: 1...1,
        options: [
            Option(
                "--at", "PATH",
                help:
                    "Where the records are, or what to print, such as data.items or '[*].city'. Default: found by the start of the file."
            ),
            Option("--limit", "N", help: "Stop after this many."),
            Option("--fields", "a,b.c", help: "Print only these paths of each record."),
        ] + RecordCall.options,
        example: "dump.json.gz --fields id,user.name --limit 5"
    ) { arguments in
        var call = try RecordCall(arguments)
        let (limit, repairs) = (try arguments.number("--limit") ?? .max, RepairLog())
        var decoder = try StreamDecoder(arguments, progress: ProgressBar(), repairs: repairs)
        // A bar would be drawn among the records.
        decoder.onProgress = nil
        if call.kind == nil {
            try call.guess(
                from: UserFile(path: arguments.operands[0]), decoder: decoder, mayChoosePath: !arguments.has("--at"))
            if !arguments.has("--at"), !call.path.components.isEmpty {
                Console.note(
                    "streambench: these are the records at \(call.path). For others use --at PATH, and for the whole --values."
                )
            }
        }
        let printer = try RecordPrinter(call, decoder: decoder, fields: arguments["--fields"])
        defer { if repairs.count > 0 { Console.note("Repaired while reading:\n\(repairs)") } }
        for name in try printer.print(to: .fileHandle(.standardOutput), limit: limit) {
            Console.note("streambench: no record has \(name).")
        }
    }
}
