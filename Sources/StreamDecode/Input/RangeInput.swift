/// A range of an archive.
final class RangeInput: ByteInput {
    private let source: any ByteArchive
    private var range: Range<Int>

    init(_ source: any ByteArchive, range: Range<Int>) {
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
