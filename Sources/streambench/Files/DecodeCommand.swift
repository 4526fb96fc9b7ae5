import Foundation
import StreamDecode

extension Command {
    static let decode: Command = Command(
        name: "decode",
        summary: "Stream the records of files, and report their number, the time and the peak memory.",
        operands: "FILE...", operandCount: 1...Int.max,
        options: [
            Option("--at", "PATH", help: "Where the records are, such as data.items or '[*].city'. Default: the root.")
        ] + RecordCall.options,
        example: "dump.json --at rows"
    ) { arguments in
        let (progress, repairs) = (ProgressBar(), RepairLog())
        let decoder = try StreamDecoder(arguments, progress: progress, repairs: repairs)
        var (seconds, count, notes) = (0.0, 0, Set<String>())
        try RecordCall.forEach(arguments) { call, file in
            if arguments.has("--at") {
                for note in try call.guess(
                    from: file, decoder: decoder, mayChoosePath: false)
                where notes.insert(note).inserted { Console.note(note) }
            }
            call.framing = call.framing ?? file.framingByName(for: decoder)
            progress.startFile()
            let run = try progress.showing { try timed { try call.read(JSONValue.self, with: decoder) { _, _ in } } }
            (seconds, count) = (seconds + run.seconds, count + run.value)
            return true
        }
        let rows = [
            ["records", count.grouped], ["size", progress.bytesRead.asSize], ["time", seconds.asTime],
            ["speed", (Double(progress.bytesRead) / 1e6 / seconds).fixed(0) + " MB/s"],
            ["peak memory", PeakMemory.ofThisProcess.asSize],
        ]
        Console.print(Table(rows: rows).description + (repairs.count > 0 ? "\n\n\(repairs)" : ""))
    }
}
