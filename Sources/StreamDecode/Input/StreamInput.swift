#if FULL_FOUNDATION
import Foundation

/// A Foundation input stream.
final class StreamInput: ByteInput {
    private let stream: OpenStream<InputStream>
    private var risksBlocking: Bool = false
    private var isKeepingUp: Bool = false

    init(_ stream: InputStream) {
        self.stream = OpenStream(stream)
    }

    func riskBlocking() {
        risksBlocking = true
    }

    func read(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        // A stream may claim to have bytes and then block. One that gave all that was asked is unlikely to.
        guard waiting || risksBlocking && isKeepingUp && stream.seemsToHaveBytes else { return nil }
        if let count = stream.read(into: buffer) {
            isKeepingUp = count == buffer.count
            return count
        }
        let reason = stream.error?.localizedDescription ?? "it is closed, or could not be opened."
        throw JSONIOError(.unreadable, "Cannot read the input stream: \(reason)", underlyingError: stream.error)
    }
}
#endif
