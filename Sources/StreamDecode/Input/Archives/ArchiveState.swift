/// How far a `Decompressor` has got.
struct ArchiveState {
    /// Where in the archive the bytes that have been used end. A member is what zstd calls a frame.
    enum Place {
        case insideMember, betweenMembers
        /// After a block of BGZF, as bgzip writes it, other than the empty one that it ends with.
        case betweenBlocks
        /// Past the last member, at bytes of another format.
        case pastEnd
    }

    var usedBytes: Int = 0
    var place: Place = .insideMember
    /// Completes "The data …".
    var failure: String?

    var canGoOn: Bool { failure == nil && place != .pastEnd }
}
