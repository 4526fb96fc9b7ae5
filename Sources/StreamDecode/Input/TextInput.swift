/// A source as UTF-8, whatever its encoding. It also reports progress.
///
/// A UTF-8 byte order mark becomes three spaces, so that offsets in the text remain offsets in the file.
final class TextInput: ByteInput {
    private let source: any ByteInput
    private let onProgress: (@Sendable (DecodingProgress) -> Void)?
    private var encoding: TextEncoding?
    private var bytesRead: Int = 0
    private var hasEnded: Bool = false
    /// Bytes that wait for the encoding to be known, or for the rest of their character.
    private var undecoded: [UInt8] = []
    private var decoded: [UInt8] = []
    private var decodedOffset: Int = 0

    init(_ source: any ByteInput, onProgress: (@Sendable (DecodingProgress) -> Void)?) {
        self.source = source
        self.onProgress = onProgress
    }

    /// Goes on with UTF-8 of which `offset` bytes have been read.
    convenience init(
        _ source: any ByteInput, resumingAt offset: Int, onProgress: (@Sendable (DecodingProgress) -> Void)?
    ) {
        self.init(source, onProgress: onProgress)
        (encoding, bytesRead) = (TextEncoding(), offset)
    }

    var totalBytes: Int? { source.totalBytes }
    var archive: (any ByteArchive)? { isUTF8 ? source.archive : nil }

    var isExhausted: Bool {
        (hasEnded || source.isExhausted) && undecoded.isEmpty && decodedOffset == decoded.count
    }

    /// Where the first line's first column is.
    var firstColumnOffset: Int { isUTF8 ? encoding?.byteOrderMarkBytes ?? 0 : 0 }

    private var isUTF8: Bool { encoding?.unitBytes == 1 }

    func read(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        while decodedOffset == decoded.count {
            if hasEnded { return 0 }
            guard let count = try source.read(into: buffer, waiting: waiting) else { return nil }
            let bytes = buffer.written(count)
            bytesRead += count
            hasEnded = count == 0
            if count > 0 { onProgress?(DecodingProgress(bytesRead: bytesRead, totalBytes: totalBytes)) }
            if bytesRead == count, try TextEncoding.detect(bytes, isComplete: false) == TextEncoding() {
                encoding = TextEncoding()
            }
            if isUTF8 { return count }
            try decode(bytes)
        }
        let count = decoded.withBytes { buffer.fill(from: $0, at: decodedOffset) }
        decodedOffset += count
        return count
    }

    /// Hands `text` out again before anything else.
    func unread(_ text: Bytes) {
        decoded = Array(text) + decoded[decodedOffset...]
        decodedOffset = 0
    }

    private func decode(_ bytes: Bytes) throws {
        undecoded += bytes
        decoded.removeAll(keepingCapacity: true)
        decodedOffset = 0
        if encoding == nil {
            encoding = try undecoded.withBytes { try TextEncoding.detect($0, isComplete: hasEnded) }
            undecoded.removeFirst(encoding?.byteOrderMarkBytes ?? 0)
        }
        if isUTF8 {
            decoded = repeatElement(UInt8(ascii: " "), count: firstColumnOffset) + undecoded
            undecoded = []
        } else if let encoding {
            undecoded.removeFirst(encoding.transcode(undecoded, isComplete: hasEnded, into: &decoded))
        }
    }
}
