import Foundation
import StreamDecode

/// Picks the command, and turns what it throws into a message and an exit status.
struct Tool {
    let version: String
    let commands: [Command]
    let hiddenCommands: [Command]

    func run(_ words: [String]) -> Int32 {
        Console.endQuietlyOnClosedPipe()
        var running: Command?
        do {
            switch words.first {
            case nil:
                Console.note(help)
                return 2
            case "--help", "-h", "help": Console.print(commands.first { $0.name == words.last }?.help ?? help)
            case "--version": Console.print("streambench \(version)")
            case let name?:
                guard let command = (commands + hiddenCommands).first(where: { $0.name == name }) else {
                    if FileManager.default.fileExists(atPath: name) {
                        throw UsageError("a command comes first. Did you mean 'inspect \(name)'?")
                    }
                    throw UsageError(unknown: "command", name, known: commands.map(\.name) + ["--help", "--version"])
                }
                running = command
                // The next file to be opened would get its number, and be read in its place.
                if words.contains("-"), fcntl(STDIN_FILENO, F_GETFD) == -1 {
                    throw RunError("standard input is closed.")
                }
                try command.run(words: Array(words.dropFirst()))
            }
            return 0
        } catch let error as JSONIOError where (error.underlyingError as? POSIXError)?.code == .EPIPE {
            // Whoever was reading has seen enough.
            return 0
        } catch let error as UsageError {
            let helpCall = ["streambench", running?.name, "--help"].compactMap { $0 }.joined(separator: " ")
            Console.note("streambench: \(error.message)\nSee '\(helpCall)'.")
            return 2
        } catch let error as CocoaError {
            // Its own description only says that an operation could not be completed.
            let code = (error.userInfo[NSUnderlyingErrorKey] as? NSError).map { Int32($0.code) }
            let cause = code.map { String(cString: strerror($0)) + "." } ?? error.localizedDescription
            Console.note("streambench: cannot use \(error.filePath ?? "a file"): \(cause)")
            return 1
        } catch {
            Console.note("streambench: \(JSONDiagnostic(error))")
            let hint = (error as? RunError)?.hint ?? running.flatMap { FlagHint.text(for: error, in: $0) }
            if let hint { Console.note(hint) }
            return error is JSONPathError ? 2 : 1
        }
    }

    private var help: String {
        """
        Looks into JSON files of any size, and measures StreamDecode against JSONDecoder.

        Usage: streambench COMMAND [OPTIONS]

        \(Table(rows: commands.map { ["  " + $0.name, $0.summary] }))

        Example: streambench inspect data.json

        'streambench COMMAND --help' describes a command, and 'streambench --version' prints the version.
        The exit status is 1 for bad data and 2 for bad usage.
        """
    }

}
