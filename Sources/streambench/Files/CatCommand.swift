import Foundation
import StreamDecode

extension Command {
    static let cat: Command = Command(
        name: "cat",
        summary: "Print the records of files as JSON Lines, as they are written.",
        operands: "FILE...", operandCount: 1...Int.max,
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
        var printer = try RecordPrinter(arguments)
        printer.isForTerminal = isatty(STDOUT_FILENO) == 1
        try printer.print(to: .fileHandle(.standardOutput)) { Console.note($0) }
    }
}
