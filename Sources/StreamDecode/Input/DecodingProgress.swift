/// How much of the source has been read.
public struct DecodingProgress: Hashable, Sendable {
    /// The bytes taken from the source so far.
    public let bytesRead: Int
    /// The size of the source, or nil when that is not known, as for a pipe.
    public let totalBytes: Int?
}
