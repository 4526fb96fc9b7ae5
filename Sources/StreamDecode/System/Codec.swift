/// One stream of a compression library, in either direction.
protocol Codec: AnyObject {
    /// Goes as far as the two buffers allow, or to the end of a member or frame. A decompressor then expects another.
    func run(_ input: Bytes, into output: WritableBytes, flush: CodecFlush) -> CodecProgress
}

/// How much of what it has been given a compressor must let out.
enum CodecFlush {
    case none, all, end
}

/// What one call of a `Codec` has done.
struct CodecProgress {
    let read: Int
    let written: Int
    /// Whether a member or frame has ended, with the right checksum.
    let isAtEnd: Bool
    /// What the library says is wrong, after the bytes that were written.
    let failure: String?
}
