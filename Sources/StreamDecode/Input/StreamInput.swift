import Foundation

/// A Foundation input stream.
final class StreamInput: ByteInput {
    private let stream: InputStream
    private let closesStream: Bool

    init(_ stream: InputStream) {
        self.stream = stream
        self.closesStream = stream.streamStatus == .notOpen
        if closesStream { stream.open() }
    }

    deinit {
        if closesStream { stream.close() }
    }

    func read(into buffer: UnsafeMutableRawBufferPointer, waiting: Bool) throws -> Int? {
        // `hasBytesAvailable` may be true for a read that blocks, so a stream is never read ahead.
        guard waiting, let start = buffer.baseAddress else { return nil }
        let count = stream.read(start.assumingMemoryBound(to: UInt8.self), maxLength: buffer.count)
        guard count >= 0 else {
            let reason = stream.streamError?.localizedDescription ?? "it is closed, or could not be opened."
            throw JSONIOError(
                .unreadable, "Cannot read the input stream: \(reason)", underlyingError: stream.streamError)
        }
        return count
    }
}
