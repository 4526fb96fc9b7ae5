/// A source as it is, which reports its progress.
final class CountedInput: ByteInput {
    private let source: any ByteInput
    private let onProgress: (@Sendable (DecodingProgress) -> Void)?
    private var bytesRead: Int = 0

    init(_ source: any ByteInput, onProgress: (@Sendable (DecodingProgress) -> Void)?) {
        self.source = source
        self.onProgress = onProgress
    }

    var totalBytes: Int? { source.totalBytes }
    var isExhausted: Bool { source.isExhausted }
    var archive: (any ByteArchive)? { source.archive }

    func read(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        let count = try source.read(into: buffer, waiting: waiting)
        guard let count, count > 0 else { return count }
        bytesRead += count
        onProgress?(DecodingProgress(bytesRead: bytesRead, totalBytes: totalBytes))
        return count
    }
}
