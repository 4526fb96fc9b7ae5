/// What one call of a `Codec` has done.
struct CodecProgress {
    let read: Int
    let written: Int
    /// Whether a member or frame has ended, with the right checksum.
    let isAtEnd: Bool
    /// What the library says is wrong, after the bytes that were written.
    let failure: String?
}
