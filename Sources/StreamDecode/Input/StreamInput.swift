import Foundation

/// A Foundation input stream.
final class StreamInput: ByteInput {
    private let stream: OpenStream<InputStream>

    init(_ stream: InputStream) {
        self.stream = OpenStream(stream)
    }

    func read(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        // `hasBytesAvailable` may be true for a read that blocks, so a stream is never read ahead.
        guard waiting else { return nil }
        if let count = stream.read(into: buffer) { return count }
        let reason = stream.error?.localizedDescription ?? "it is closed, or could not be opened."
        throw JSONIOError(.unreadable, "Cannot read the input stream: \(reason)", underlyingError: stream.error)
    }
}
