import Foundation
import StreamDecode

extension Command {
    static let decode: Command = Command(
        name: "decode",
        summary: "Stream the records of a file, and report their number, the time and the peak memory.",
        operands: "FILE", operandCount: 1...1,
        options: [
            Option("--at", "PATH", help: "Where the records are, such as data.items or '[*].city'. Default: the root.")
        ] + RecordCall.options,
        example: "dump.json --at rows"
    ) { arguments in
        let call = try RecordCall(arguments)
        let (progress, repairs) = (ProgressBar(), RepairLog())
        let decoder = try StreamDecoder(arguments, progress: progress, repairs: repairs)
        let (seconds, count) = try progress.showing {
            try timed { try call.read(JSONValue.self, with: decoder) { _, _ in } }
        }
        let rows = [
            ["records", count.grouped], ["size", progress.bytesRead.asSize], ["time", seconds.asTime],
            ["speed", (Double(progress.bytesRead) / 1e6 / seconds).fixed(0) + " MB/s"],
            ["peak memory", PeakMemory.ofThisProcess.asSize],
        ]
        Console.print(Table(rows: rows).description + (repairs.count > 0 ? "\n\n\(repairs)" : ""))
    }
}
