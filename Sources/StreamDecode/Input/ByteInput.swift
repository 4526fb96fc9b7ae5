/// Bytes that are read once, front to back.
protocol ByteInput: AnyObject {
    /// Fills the front of a non-empty `buffer`.
    ///
    /// - Returns: The number of bytes, 0 at the end, or nil if none have arrived yet. Only pushed input returns nil
    ///   when `waiting` is true.
    func read(into buffer: WritableBytes, waiting: Bool) throws -> Int?

    /// Lets a read that is not `waiting` take the small risk of blocking, where there is no way to be sure.
    func riskBlocking()

    /// Whether it is what `Decompression.files` calls a file.
    var isFile: Bool { get }
    /// The size of the whole input, when that is known.
    var totalBytes: Int? { get }
    /// Whether the next read is sure to return 0, which saves small documents a round.
    var isExhausted: Bool { get }
    /// The same bytes for reading again, if the source allows it.
    var archive: (any ByteArchive)? { get }
    /// Once a read has returned 0: what is wrong beyond the bytes, which are whole. It is thrown after their records.
    var faultAfterEnd: JSONIOError? { get }
}

extension ByteInput {
    func riskBlocking() {}

    var isFile: Bool { false }
    var totalBytes: Int? { nil }
    var isExhausted: Bool { false }
    var archive: (any ByteArchive)? { nil }
    var faultAfterEnd: JSONIOError? { nil }

    /// Reads onto the end of `text`.
    func read(upTo maxCount: Int, into text: inout PaddedText, waiting: Bool) throws -> Int? {
        try text.reserve(maxCount)
        return try text.append(upTo: maxCount) { try read(into: $0, waiting: waiting) }
    }
}
