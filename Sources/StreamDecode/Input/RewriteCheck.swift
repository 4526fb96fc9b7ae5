/// Tells a file that only grew, as a log does, from one that was rewritten while it was read.
///
/// When the file's size or time changes, what has been read so far is read again and compared by its digest. For a log
/// that grows all the time that would be quadratic, so between full comparisons only the last two reads are compared.
struct RewriteCheck {
    private let original: FileStatus
    private var latest: FileStatus
    private var digest: Digest = Digest()
    /// The digest before the last read, and before the one before that.
    private var earlier: (last: Digest, beforeLast: Digest) = (Digest(), Digest())
    private var comparedBytes: Int = 0
    private var owesFullComparison: Bool = false

    init(_ status: FileStatus) {
        self.original = status
        self.latest = status
    }

    /// Whether all that was read, up to and including `bytes`, is one version of the file. No bytes mean its end.
    mutating func accepts(_ bytes: Bytes, status: FileStatus, of file: some ByteArchive) throws -> Bool {
        if !bytes.isEmpty { earlier = (digest, earlier.last) }
        digest.add(bytes)
        if status.size < latest.size || bytes.isEmpty && status.size == original.size && status != original {
            return false
        }
        guard status != latest || bytes.isEmpty && owesFullComparison else { return true }
        latest = status
        owesFullComparison = !bytes.isEmpty && comparedBytes > digest.byteCount
        if !owesFullComparison { comparedBytes += digest.byteCount }
        return try matches(file, from: owesFullComparison ? earlier.beforeLast : Digest())
    }

    private func matches(_ file: some ByteArchive, from start: Digest) throws -> Bool {
        var found = start
        try WritableBytes.temporary(count: 64 << 10) { buffer in
            while found.byteCount < digest.byteCount {
                let count = try file.read(into: buffer.prefix(digest.byteCount - found.byteCount), at: found.byteCount)
                guard count > 0 else { return }
                found.add(buffer.written(count))
            }
        }
        return found == digest
    }
}
