import Foundation
import StreamDecode

/// Counts the bytes that were read, and shows them on a terminal. `lock` guards its state.
final class ProgressBar: @unchecked Sendable {
    private let lock: NSLock = NSLock()
    private var state: (bytesRead: Int, ofEarlierFiles: Int, drawn: Double) = (0, 0, Uptime.seconds)

    var bytesRead: Int { lock.withLock { state.ofEarlierFiles + state.bytesRead } }

    func startFile() {
        lock.withLock { (state.ofEarlierFiles, state.bytesRead) = (state.ofEarlierFiles + state.bytesRead, 0) }
    }

    func update(_ progress: DecodingProgress) {
        lock.withLock {
            state.bytesRead = progress.bytesRead
            guard Uptime.seconds - state.drawn > 0.1 else { return }
            state.drawn = Uptime.seconds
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
