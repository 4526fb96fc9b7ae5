import Foundation
import StreamDecode

/// Results go to standard output, and everything else to standard error.
enum Console {
    static var showsProgress: Bool { isatty(STDERR_FILENO) == 1 }

    /// A parent process may have left the signal ignored, and then a closed pipe would be an error.
    static func endQuietlyOnClosedPipe() {
        signal(SIGPIPE, SIG_DFL)
    }

    static func print(_ text: String) {
        do {
            try FileHandle.standardOutput.write(contentsOf: Data((text.forTerminal + "\n").utf8))
        } catch {
            note("streambench: cannot write the results: \(error.localizedDescription)")
            exit(1)
        }
    }

    static func note(_ text: String) {
        writeError(text.forTerminal + "\n")
    }

    /// Shows a line on a terminal until the next one replaces it. An empty one clears it.
    static func status(_ text: String) {
        if showsProgress { writeError("\r\u{1B}[K" + text.forTerminal) }
    }

    private static func writeError(_ text: String) {
        try? FileHandle.standardError.write(contentsOf: Data(text.utf8))
    }
}

extension String {
    /// The text with JSON's escapes for what could steer a terminal or reorder a line. Line feeds and tabs stay.
    var forTerminal: String {
        unicodeScalars.reduce(into: "") { text, scalar in
            let isPlain = " "..."~" ~= scalar || scalar == "\n" || scalar == "\t"
            text +=
                isPlain
                ? String(scalar)
                : String(JSONValue.string(String(scalar)).description.unicodeScalars.dropFirst().dropLast())
        }
    }
}
