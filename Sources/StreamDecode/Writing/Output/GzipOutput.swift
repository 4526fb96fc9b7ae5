#if LINKS_ZLIB
/// Compresses what is written, as one gzip member.
final class GzipOutput: ByteOutput {
    private let output: any ByteOutput
    private let zlib: Zlib

    init(_ output: any ByteOutput) throws {
        self.output = output
        self.zlib = try Zlib(.deflating)
    }

    func write(_ bytes: Bytes) throws { try compress(bytes, flush: .none) }
    func flush() throws { try compress(Bytes(""), flush: .all) }

    func commit() throws {
        try compress(Bytes(""), flush: .end)
        try output.commit()
    }

    private func compress(_ bytes: Bytes, flush: Zlib.Flush) throws {
        try WritableBytes.temporary(count: 64 << 10) { buffer in
            var rest = bytes
            while true {
                let progress = zlib.run(rest, into: buffer, flush: flush)
                if let failure = progress.failure { throw JSONIOError(.unwritable, "Cannot compress: \(failure).") }
                if progress.written > 0 { try output.write(buffer.written(progress.written)) }
                rest = rest.slice(progress.read..<rest.count)
                if progress.isAtEnd || rest.isEmpty && progress.written < buffer.count { return }
            }
        }
    }
}
#endif
