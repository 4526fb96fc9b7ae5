import Foundation

final class StreamOutput: ByteOutput {
    private let stream: OutputStream
    private let closesStream: Bool

    init(_ stream: OutputStream) {
        self.stream = stream
        self.closesStream = stream.streamStatus == .notOpen
        if closesStream { stream.open() }
    }

    deinit {
        if closesStream { stream.close() }
    }

    func write(_ bytes: UnsafeRawBufferPointer) throws {
        var written = 0
        while written < bytes.count, let start = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self) {
            let count = stream.write(start + written, maxLength: bytes.count - written)
            guard count > 0 else {
                let reason = stream.streamError?.localizedDescription ?? "it is closed or full."
                throw JSONIOError(
                    .unwritable, "Cannot write to the output stream: \(reason)", underlyingError: stream.streamError)
            }
            written += count
        }
    }

    func commit() {}
}
