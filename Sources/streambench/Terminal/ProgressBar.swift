import StreamDecode
import Synchronization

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
