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
