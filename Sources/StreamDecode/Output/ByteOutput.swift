#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Somewhere to write. Releasing it without `commit` abandons what can be abandoned.
protocol ByteOutput: AnyObject {
    func write(_ bytes: Bytes) throws
    /// Lets out all that has been written.
    func flush() throws
    func commit() throws

    /// Commits the one document that `write` writes, or leaves as little of it as can be.
    func writeDocument(_ write: () throws -> Void) throws
}

extension ByteOutput {
    func flush() throws {}

    func writeDocument(_ write: () throws -> Void) throws {
        try write()
        try commit()
    }
}

#if FULL_FOUNDATION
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

/// Compresses what is written, as one member or frame.
final class CompressedOutput: ByteOutput {
    private let output: any ByteOutput
    private let codec: any Codec

    init(_ output: any ByteOutput, codec: any Codec) {
        (self.output, self.codec) = (output, codec)
    }

    func write(_ bytes: Bytes) throws { try compress(bytes, flush: .none) }
    func flush() throws { try compress(Bytes(""), flush: .all) }

    func commit() throws {
        try compress(Bytes(""), flush: .end)
        try output.commit()
    }

    private func compress(_ bytes: Bytes, flush: CodecFlush) throws {
        try WritableBytes.temporary(count: 64 << 10) { buffer in
            var rest = bytes
            while true {
                let progress = codec.run(rest, into: buffer, flush: flush)
                if let failure = progress.failure { throw JSONIOError(.unwritable, "Cannot compress: \(failure).") }
                if progress.written > 0 { try output.write(buffer.written(progress.written)) }
                rest = rest.slice(progress.read..<rest.count)
                if progress.isAtEnd || rest.isEmpty && progress.written < buffer.count { return }
            }
        }
    }
}
