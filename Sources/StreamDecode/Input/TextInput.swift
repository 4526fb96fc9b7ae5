/// A source as UTF-8, whatever its compression and encoding. It also reports progress.
///
/// A UTF-8 byte order mark becomes three spaces, so that offsets in the text remain offsets in the file.
final class TextInput: ByteInput {
    private var source: any ByteInput
    private let options: ReadingOptions
    private let mayDecompress: Bool
    private let isAlwaysUTF8: Bool
    private var encoding: TextEncoding?
    private(set) var isCompressed: Bool = false
    private var hasEnded: Bool = false
    /// Bytes that wait for the encoding to be known, or for the rest of their character.
    private var undecoded: [UInt8] = []
    private var decoded: [UInt8] = []
    private var decodedOffset: Int = 0
    private var textBytes: Int = 0
    /// Where the text has got to. Its lines are counted only under a limit, for the error.
    private var position: TextPosition
    /// How much of what comes next has been handed out and counted before.
    private var repeatedBytes: Int = 0
    /// What to throw in place of reading on.
    private var failure: (any Error)?
    /// Text that follows the source's.
    var trailer: [UInt8] = []

    /// - Parameter origin: For UTF-8 that does not start at its start, and so has nothing to be recognised by.
    init(
        _ source: any ByteInput, resumingAt origin: TextPosition? = nil, isAlwaysUTF8: Bool = false,
        options: ReadingOptions
    ) {
        self.isAlwaysUTF8 = isAlwaysUTF8
        self.source = options.onProgress.map { CountedInput(source, onProgress: $0) } ?? source
        self.options = options
        self.mayDecompress = options.decompression == .always || options.decompression == .files && source.isFile
        self.encoding = origin.map { _ in TextEncoding() }
        self.position = origin ?? TextPosition()
    }

    /// For an archive, that of the archive until it has been recognised, and then nil.
    var totalBytes: Int? { source.totalBytes }
    var rereadable: (any RereadableBytes)? { isUTF8 ? source.rereadable : nil }

    var faultAfterEnd: JSONIOError? { source.faultAfterEnd }
    var isExhausted: Bool {
        (hasEnded || source.isExhausted) && undecoded.isEmpty && decodedOffset == decoded.count && trailer.isEmpty
            && failure == nil
    }

    /// Where the first line's first column is.
    var firstColumnOffset: Int { isUTF8 ? encoding?.byteOrderMarkBytes ?? 0 : 0 }

    /// The bracket that is all of the input so far, while that waits for its encoding to be known.
    var loneBracket: UInt8? {
        encoding == nil && undecoded.count == 1 ? undecoded.first(where: "[{".utf8.contains) : nil
    }

    private var isUTF8: Bool { encoding?.unitBytes == 1 }

    func read(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        guard repeatedBytes == 0 else {
            let count = try readText(into: buffer.prefix(repeatedBytes), waiting: waiting)
            repeatedBytes -= count ?? 0
            return count
        }
        guard let count = try readText(into: buffer, waiting: waiting) else { return nil }
        guard options.limits.maxInputBytes == nil else { return try admit(buffer.written(count)) }
        try add(count)
        return count
    }

    private func add(_ count: Int) throws {
        textBytes += count
        guard textBytes <= options.tuning.maxTextBytes else {
            throw JSONIOError(
                .unreadable, "This system cannot read more than \(options.tuning.maxTextBytes) bytes of JSON.")
        }
    }

    /// Returns how much of the text is within the limit. Its records are handed over, and the next read throws.
    private func admit(_ text: Bytes) throws -> Int {
        let limit = options.limits.inputBytes
        let admitted = text.slice(0..<min(text.count, limit - textBytes))
        try add(admitted.count)
        position.pass(admitted)
        guard admitted.count < text.count else { return text.count }
        let error = JSONSyntaxError(.inputTooLarge(limit: limit), at: position, path: .root).asDecodingError
        (failure, decoded, decodedOffset) = (error, [], 0)
        guard admitted.count > 0 else { throw error }
        return admitted.count
    }

    private func readText(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        while decodedOffset == decoded.count {
            if let failure { throw failure }
            if hasEnded {
                guard !trailer.isEmpty else { return 0 }
                (decoded, decodedOffset, trailer) = (trailer, 0, [])
                // It is no part of the input.
                textBytes -= decoded.count
                break
            }
            guard let count = try source.read(into: buffer, waiting: waiting) else { return nil }
            let bytes = buffer.written(count)
            hasEnded = count == 0
            if encoding == nil, undecoded.isEmpty, TextEncoding.isPlainUTF8(bytes),
                ArchiveFormat(bytes) == nil, !ArchiveFormat.mayBeTar(bytes)
            {
                encoding = TextEncoding()
            }
            if isUTF8, !hasEnded { return count }
            guard !isUTF8 else { continue }
            undecoded += bytes
            if encoding == nil { try readPossibleTarHeader(through: buffer) }
            try decode()
        }
        let count = decoded.withBytes { buffer.fill(from: $0, at: decodedOffset) }
        decodedOffset += count
        return count
    }

    /// Hands `text` out again before anything else, and then throws the `failure` of the read that came after it.
    func unread(_ text: Bytes, then failure: (any Error)? = nil) {
        self.failure = failure ?? self.failure
        repeatedBytes += text.count
        decoded = Array(text) + decoded[decodedOffset...]
        decodedOffset = 0
    }

    /// Passes `count` bytes, or all that are left, and returns how many. It throws `NeedsInput` if none have arrived.
    @discardableResult
    func skip(_ count: Int) throws -> Int {
        try WritableBytes.temporary(count: min(count, options.tuning.chunkBytes)) { buffer in
            var skipped = 0
            while skipped < count {
                guard let read = try read(into: buffer.prefix(count - skipped), waiting: true) else {
                    throw NeedsInput()
                }
                guard read > 0 else { break }
                skipped += read
            }
            return skipped
        }
    }

    /// It takes only what has arrived, so that a short document is not held up.
    private func readPossibleTarHeader(through buffer: WritableBytes) throws {
        while !hasEnded, undecoded.count < ArchiveFormat.signatureBytes, undecoded.withBytes(ArchiveFormat.mayBeTar),
            let count = try source.read(into: buffer, waiting: false)
        {
            undecoded += buffer.written(count)
            hasEnded = count == 0
        }
    }

    private func decode() throws {
        decoded.removeAll(keepingCapacity: true)
        decodedOffset = 0
        if encoding == nil {
            guard try !startDecompressing() else { return }
            encoding = try undecoded.withBytes {
                if isAlwaysUTF8 { return try TextEncoding.utf8($0, isComplete: hasEnded) }
                return try TextEncoding.detect(
                    $0, isComplete: hasEnded, mayStartWithName: options.allowsJSON5 && options.rootBraces == .optional)
            }
            undecoded.removeFirst(encoding?.byteOrderMarkBytes ?? 0)
        }
        if isUTF8 {
            decoded = repeatElement(UInt8(ascii: " "), count: firstColumnOffset) + undecoded
            undecoded = []
        } else if let encoding {
            undecoded.removeFirst(encoding.transcode(undecoded, isComplete: hasEnded, into: &decoded))
        }
    }

    /// Returns false unless the source is an archive that can be read. An archive in an archive is not.
    private func startDecompressing() throws -> Bool {
        guard !isCompressed, let format = undecoded.withBytes(ArchiveFormat.init),
            let decompressor = try format.makeDecompressor(limits: options.limits)
        else { return false }
        guard mayDecompress else { throw Fault.unaskedArchive(format.rawValue).error(at: .root) }
        source = CompressedInput(source, start: undecoded, format: format, decompressor: decompressor, options: options)
        (isCompressed, undecoded, hasEnded) = (true, [], false)
        return true
    }
}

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
    var rereadable: (any RereadableBytes)? { source.rereadable }

    func read(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        let count = try source.read(into: buffer, waiting: waiting)
        guard let count, count > 0 else { return count }
        bytesRead += count
        onProgress?(DecodingProgress(bytesRead: bytesRead, totalBytes: totalBytes))
        return count
    }
}
