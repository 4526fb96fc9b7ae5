import Foundation
import StreamDecode

/// The library's messages name calls and settings. This names their flags.
enum FlagHint {
    private static let flags: [(mention: String, flag: String)] = [
        ("allowsJSON5", "--json5"), (".surroundingText", "--surrounding-text"),
        (".controlCharacters", "--control-characters"), (".comments", "--lenient"), (".comments", "--json5"),
        (".nonFiniteNumbers", "--lenient"),
        (".replaceInvalidUnicode", "--lenient"), (".skipInvalidElements", "--lenient"), ("serverSentEvents(", "--sse"),
        ("entries(", "--entries"), ("elements(", "--elements"), ("matches(", "--matches"), ("lines(", "--lines"),
        ("values(", "--values"), ("limits.maxDepth", "--raise-limits"), ("limits.maxRecordBytes", "--raise-limits"),
        ("limits.maxTokenBytes", "--raise-limits"),
    ]

    /// Nil if no flag might help.
    static func text(for error: any Error, in command: Command) -> String? {
        guard error is DecodingError else {
            return error is EncodingError && "\(error)".contains(".replaceInvalidUnicode") ? "Try --lenient." : nil
        }
        let message = "\(JSONDiagnostic(error))"
        var wanted = flags.filter { message.contains($0.mention) }.map(\.flag)
        if case DecodingError.dataCorrupted(let context) = error,
            let syntax = context.underlyingError as? JSONSyntaxError
        {
            if syntax.kind == .compressed { return "With streambench, '-' in place of the file reads from a pipe." }
            if syntax.kind == .unexpectedCharacter, syntax.path.components.isEmpty {
                let isEvent = ["data", "event", "id", "retry", ":"].contains {
                    JSONDiagnostic(error).excerpt == "\"\($0)\""
                }
                wanted = isEvent ? ["--sse"] : wanted + ["--surrounding-text"]
            }
        } else {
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
