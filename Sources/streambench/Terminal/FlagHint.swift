import Foundation
import StreamDecode

/// The library's messages name calls and settings. This names their flags.
enum FlagHint {
    private static let flags: [(remedy: JSONDiagnostic.Remedy, flag: String)] = [
        (.json5, "--json5"), (.syntax(.surroundingText), "--surrounding-text"),
        (.syntax(.controlCharacters), "--control-characters"), (.syntax(.comments), "--lenient"),
        (.syntax(.comments), "--json5"), (.syntax(.nonFiniteNumbers), "--lenient"),
        (.leniency(.replaceInvalidUnicode), "--lenient"), (.leniency(.skipInvalidElements), "--lenient"),
        (.serverSentEvents, "--sse"), (.entries, "--entries"), (.elements, "--elements"), (.matches, "--matches"),
        (.lines, "--lines"), (.values, "--values"), (.higherLimit, "--raise-limits"),
    ]

    /// Nil if no flag might help.
    static func text(for error: any Error, in command: Command) -> String? {
        let diagnostic = JSONDiagnostic(error)
        var wanted = flags.filter { diagnostic.remedies.contains($0.remedy) }.map(\.flag)
        if case DecodingError.dataCorrupted(let context) = error,
            let syntax = context.underlyingError as? JSONSyntaxError
        {
            if syntax.kind == .compressed { return "With streambench, '-' in place of the file reads from a pipe." }
            if syntax.kind == .unexpectedCharacter, syntax.path.components.isEmpty {
                let isEvent = ["data", "event", "id", "retry", ":"].contains {
                    diagnostic.excerpt == "\"\($0)\""
                }
                wanted = isEvent ? ["--sse"] : wanted + ["--surrounding-text"]
            }
        } else if error is DecodingError {
            wanted.append("--at")
        }
        let known = command.options.filter { wanted.contains($0.name) }.map { option in
            option.name + (option.value.map { " " + $0 } ?? "")
        }
        guard !known.isEmpty else { return wanted.first.map { "The commands cat and decode take \($0)." } }
        return "With streambench \(command.name), try \(known.joined(separator: " or "))."
            + (wanted.contains("--at") ? " 'streambench inspect' shows the paths." : "")
    }
}
