/// One stream of a compression library, in either direction.
protocol Codec: AnyObject {
    /// Goes as far as the two buffers allow, or to the end of a member or frame. A decompressor then expects another.
    func run(_ input: Bytes, into output: WritableBytes, flush: CodecFlush) -> CodecProgress
}
