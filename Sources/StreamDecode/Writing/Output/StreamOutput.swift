#if FULL_FOUNDATION
import Foundation

/// A Foundation output stream.
final class StreamOutput: ByteOutput {
    private let stream: OpenStream<OutputStream>

    init(_ stream: OutputStream) {
        self.stream = OpenStream(stream)
    }

    func write(_ bytes: Bytes) throws {
        if stream.writeAll(bytes) { return }
        let reason = stream.error?.localizedDescription ?? "it is closed or full."
        throw JSONIOError(.unwritable, "Cannot write to the output stream: \(reason)", underlyingError: stream.error)
    }

    func commit() {}
}
#endif
