import Foundation

/// Bytes that are read once, front to back.
protocol ByteInput: AnyObject {
    /// Fills the front of a non-empty `buffer`.
    ///
    /// - Returns: The number of bytes, 0 at the end, or nil if none have arrived yet. Only pushed input returns nil
    ///   when `waiting` is true.
    func read(into buffer: UnsafeMutableRawBufferPointer, waiting: Bool) throws -> Int?

    /// The size of the whole input, when that is known.
    var totalBytes: Int? { get }
    /// Whether the next read is sure to return 0, which saves small documents a round.
    var isExhausted: Bool { get }
    /// The same bytes for reading again, if the source allows it.
    var archive: (any ByteArchive)? { get }
}

extension ByteInput {
    var totalBytes: Int? { nil }
    var isExhausted: Bool { false }
    var archive: (any ByteArchive)? { nil }
}

/// Bytes that can be read again, from any offset.
protocol ByteArchive: AnyObject {
    /// Fills the front of `buffer`, and returns the number of bytes, or 0 at the end.
    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int
    /// Throws if the bytes are no longer the ones that were first read.
    func checkUnchanged() throws
}

extension ByteArchive {
    func checkUnchanged() throws {}
}

/// A range of an archive.
final class RangeInput: ByteInput {
    private let source: any ByteArchive
    private var range: Range<Int>

    init(_ source: any ByteArchive, range: Range<Int>) {
        self.source = source
        self.range = range
    }

    var isExhausted: Bool { range.isEmpty }

    func read(into buffer: UnsafeMutableRawBufferPointer, waiting: Bool) throws -> Int? {
        let wanted = UnsafeMutableRawBufferPointer(rebasing: buffer.prefix(range.count))
        let count = try source.read(into: wanted, at: range.lowerBound)
        try source.checkUnchanged()
        range = range.dropFirst(count)
        return count
    }
}

/// Bytes in memory.
final class DataInput: ByteInput, ByteArchive {
    private let data: Data
    private var offset: Int = 0

    init(_ data: Data) {
        self.data = data
    }

    var totalBytes: Int? { data.count }
    var isExhausted: Bool { offset == data.count }
    var archive: (any ByteArchive)? { self }

    func read(into buffer: UnsafeMutableRawBufferPointer, waiting: Bool) -> Int? {
        let count = read(into: buffer, at: offset)
        offset += count
        return count
    }

    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) -> Int {
        data.withUnsafeBytes { buffer.fill(from: $0, at: offset) }
    }
}

extension UnsafeMutableRawBufferPointer {
    /// Copies as much of `source`, from `offset`, as fits, and returns the number of bytes.
    func fill(from source: UnsafeRawBufferPointer, at offset: Int) -> Int {
        let part = UnsafeRawBufferPointer(rebasing: source.dropFirst(offset).prefix(count))
        copyMemory(from: part)
        return part.count
    }
}
