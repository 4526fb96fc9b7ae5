#if LINKS_ZLIB
internal import CStreamDecodeZlib

/// One gzip stream of the system's zlib, in either direction. No other file knows zlib's interface.
///
/// Invariants: `stream` does not move, since zlib's state points back to it. It points into the caller's buffers only
/// during `run`. One thread uses it at a time.
final class Zlib: Codec {
    enum Direction {
        case inflating, deflating
    }

    private let direction: Direction
    private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)

    init(_ direction: Direction) throws(OutOfMemory) {
        self.direction = direction
        stream.initialize(to: z_stream())
        let status = direction == .inflating ? csd_start_inflating(stream) : csd_start_deflating(stream)
        guard status == Z_OK else { throw OutOfMemory() }
    }

    deinit {
        _ = direction == .inflating ? inflateEnd(stream) : deflateEnd(stream)
        stream.deallocate()
    }

    func run(_ input: Bytes, into output: WritableBytes, flush: CodecFlush = .none) -> CodecProgress {
        let (available, room) = (UInt32(clamping: input.count), UInt32(clamping: output.count))
        // zlib only reads its input, though the field's type does not say so.
        stream.pointee.next_in = UnsafeMutablePointer(mutating: input.start.assumingMemoryBound(to: UInt8.self))
        stream.pointee.next_out = output.start.assumingMemoryBound(to: UInt8.self)
        (stream.pointee.avail_in, stream.pointee.avail_out) = (available, room)
        let mode = flush == .none ? Z_NO_FLUSH : flush == .all ? Z_SYNC_FLUSH : Z_FINISH
        let status = direction == .inflating ? inflate(stream, mode) : deflate(stream, mode)
        let hasFailed = status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR
        let progress = CodecProgress(
            read: Int(available - stream.pointee.avail_in), written: Int(room - stream.pointee.avail_out),
            isAtEnd: status == Z_STREAM_END,
            failure: hasFailed ? stream.pointee.msg.map { String(cString: $0) } ?? "zlib's error \(status)" : nil)
        if progress.isAtEnd, direction == .inflating { inflateReset(stream) }
        return progress
    }
}
#endif
