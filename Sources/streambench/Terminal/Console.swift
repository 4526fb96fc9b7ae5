import Foundation
import StreamDecode
import Synchronization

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

/// Counts the bytes that were read, and shows them on a terminal.
final class ProgressBar: Sendable {
    private let state: Mutex<(bytesRead: Int, drawn: ContinuousClock.Instant)> = Mutex((0, .now))

    var bytesRead: Int { state.withLock { $0.bytesRead } }

    func update(_ progress: DecodingProgress) {
        state.withLock { state in
            state.bytesRead = progress.bytesRead
            guard state.drawn.duration(to: .now) > .milliseconds(100) else { return }
            state.drawn = .now
            guard let total = progress.totalBytes, total > 0 else { return Console.status(progress.bytesRead.asSize) }
            let filled = min(progress.bytesRead * 30 / total, 30)
            let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: 30 - filled)
            Console.status("[\(bar)] \(progress.bytesRead.asSize) of \(total.asSize)")
        }
    }

    /// Runs `body`, and clears the bar however it ends.
    func showing<Value>(_ body: () throws -> Value) rethrows -> Value {
        defer { Console.status("") }
        return try body()
    }
}
