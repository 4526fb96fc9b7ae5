import Foundation

/// Results go to standard output, and everything else to standard error.
enum Console {
    static var showsProgress: Bool { isatty(STDERR_FILENO) == 1 }

    /// A parent process may have left the signal ignored, and then a closed pipe would be an error.
    static func endQuietlyOnClosedPipe() {
        signal(SIGPIPE, SIG_DFL)
    }

    static func print(_ text: String) {
        do {
            try FileHandle.standardOutput.write(contentsOf: Data((text + "\n").utf8))
        } catch {
            note("streambench: cannot write the results: \(error.localizedDescription)")
            exit(1)
        }
    }

    static func note(_ text: String, terminator: String = "\n") {
        try? FileHandle.standardError.write(contentsOf: Data((text + terminator).utf8))
    }

    /// Shows a line on a terminal until the next one replaces it. An empty one clears it.
    static func status(_ text: String) {
        if showsProgress { note("\r\u{1B}[K" + text, terminator: "") }
    }
}
