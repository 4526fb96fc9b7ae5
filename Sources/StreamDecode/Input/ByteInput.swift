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
    var rereadable: (any RereadableBytes)? { get }
    /// Once a read has returned 0: what is wrong beyond the bytes, which are whole. It is thrown after their records.
    var faultAfterEnd: JSONIOError? { get }
}

extension ByteInput {
    func riskBlocking() {}

    var isFile: Bool { false }
    var totalBytes: Int? { nil }
    var isExhausted: Bool { false }
    var rereadable: (any RereadableBytes)? { nil }
    var faultAfterEnd: JSONIOError? { nil }

    /// Reads onto the end of `text`.
    func read(upTo maxCount: Int, into text: inout PaddedText, waiting: Bool) throws -> Int? {
        try text.reserve(maxCount)
        return try text.append(upTo: maxCount) { try read(into: $0, waiting: waiting) }
    }
}

/// Thrown when a reader needs input that has not arrived. The call that threw it can be repeated later.
struct NeedsInput: Error {}

/// Bytes that can be read again, from any offset.
protocol RereadableBytes: AnyObject {
    /// Fills the front of `buffer`, and returns the number of bytes, or 0 at the end.
    func read(into buffer: WritableBytes, at offset: Int) throws -> Int
    /// Throws if the bytes are no longer the ones that were first read.
    func checkUnchanged() throws
}

extension RereadableBytes {
    func checkUnchanged() throws {}

    /// The bytes in `range`, or as many of them as there are.
    func bytes(in range: Range<Int>) throws -> [UInt8] {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(range.count)
        try WritableBytes.temporary(count: min(range.count, 64 << 10)) { buffer in
            while bytes.count < range.count {
                let count = try read(into: buffer.prefix(range.count - bytes.count), at: range.lowerBound + bytes.count)
                guard count > 0 else { return }
                bytes += buffer.written(count)
            }
        }
        return bytes
    }
}

/// A range of bytes that can be read again.
final class RangeInput: ByteInput {
    private let source: any RereadableBytes
    private var range: Range<Int>

    init(_ source: any RereadableBytes, range: Range<Int>) {
        self.source = source
        self.range = range
    }

    var isExhausted: Bool { range.isEmpty }

    func read(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        let count = try source.read(into: buffer.prefix(range.count), at: range.lowerBound)
        try source.checkUnchanged()
        range = range.dropFirst(count)
        return count
    }
}
