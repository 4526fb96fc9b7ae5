/// The encoding of a document, as its first bytes show it.
struct TextEncoding: Equatable {
    /// 1, 2 or 4, for UTF-8, UTF-16 or UTF-32.
    var unitBytes: Int = 1
    var isBigEndian: Bool = false
    var byteOrderMarkBytes: Int = 0

    /// Without a byte order mark, the zeros around the first character give the encoding away: it is always ASCII,
    /// and so is the second unless the first is a quote. Any other zeros are a hole that a crash or a log rotation has
    /// left in UTF-8. In these patterns nil stands for any byte. The first match wins.
    private static let signatures: [(pattern: [UInt8?], encoding: TextEncoding)] = [
        ([0xEF, 0xBB, 0xBF], TextEncoding(byteOrderMarkBytes: 3)),
        ([0xFF, 0xFE, 0, 0], TextEncoding(unitBytes: 4, byteOrderMarkBytes: 4)),
        ([0, 0, 0xFE, 0xFF], TextEncoding(unitBytes: 4, isBigEndian: true, byteOrderMarkBytes: 4)),
        ([0xFF, 0xFE], TextEncoding(unitBytes: 2, byteOrderMarkBytes: 2)),
        ([0xFE, 0xFF], TextEncoding(unitBytes: 2, isBigEndian: true, byteOrderMarkBytes: 2)),
        ([0, 0, 0, 0], TextEncoding()),
        ([0, 0, 0, nil, 0], TextEncoding(unitBytes: 4, isBigEndian: true)),
        ([nil, 0, 0, 0], TextEncoding(unitBytes: 4)),
        ([0, 0], TextEncoding()),
        ([0, nil, 0], TextEncoding(unitBytes: 2, isBigEndian: true)),
        ([0, 0x22], TextEncoding(unitBytes: 2, isBigEndian: true)),
        ([0, nil], TextEncoding()),
        ([nil, 0], TextEncoding(unitBytes: 2)),
    ]

    /// Returns nil while more bytes could change the answer.
    ///
    /// - Parameter mayStartWithName: Whether letters, as zip and bzip2 start with, may be a key.
    static func detect(_ start: Bytes, isComplete: Bool, mayStartWithName: Bool = false) throws -> TextEncoding? {
        if let format = ArchiveFormat(start), !(mayStartWithName && (format == .zip || format == .bzip2)) {
            throw JSONSyntaxError(format.fault, at: TextPosition(), path: .root).asDecodingError
        }
        if isPlainUTF8(start) { return TextEncoding() }
        if !isComplete, start.count >= 2, ArchiveFormat.mayBeSkippableFrame(start) { return nil }
        for (pattern, encoding) in signatures where zip(pattern, start).allSatisfy({ $0 == nil || $0 == $1 }) {
            // One character may be the whole document.
            if start.count >= pattern.count || isComplete && encoding.isWhole(character: start) {
                return encoding
            }
            if !isComplete { return nil }
        }
        return TextEncoding()
    }

    /// Like `detect`, for text that can only be UTF-8, and may start with any letters.
    static func utf8(_ start: Bytes, isComplete: Bool) throws -> TextEncoding? {
        guard isComplete || start.count >= 4 else { return nil }
        if let format = ArchiveFormat(start), format == .gzip || format == .zstd {
            throw JSONSyntaxError(format.fault, at: TextPosition(), path: .root).asDecodingError
        }
        return TextEncoding(byteOrderMarkBytes: start.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
    }

    /// Whether text that is not compressed starts as UTF-8 without a byte order mark does.
    static func isPlainUTF8(_ start: Bytes) -> Bool {
        start.count >= 2 && 1..<0x80 ~= start[0] && start[1] != 0 && !ArchiveFormat.mayBeSkippableFrame(start)
    }

    private func isWhole(character: Bytes) -> Bool {
        isBigEndian && byteOrderMarkBytes == 0 && character.count == unitBytes
    }

    /// Appends the whole characters of UTF-16 or UTF-32 `input` to `output` as UTF-8, and returns the bytes used.
    ///
    /// What is not a character becomes 0xFF, so that it meets the same rules as any other invalid UTF-8.
    func transcode(_ input: [UInt8], isComplete: Bool, into output: inout [UInt8]) -> Int {
        var offset = 0
        while var value = unit(in: input, at: offset) {
            var length = unitBytes
            if unitBytes == 2, 0xD800..<0xDC00 ~= value {
                let next = unit(in: input, at: offset + 2)
                if next == nil, !isComplete { break }
                if let next, 0xDC00..<0xE000 ~= next {
                    value = 0x10000 + (value - 0xD800) << 10 + (next - 0xDC00)
                    length = 4
                }
            }
            if value < 0x80 {
                output.append(UInt8(value))
            } else if let scalar = Unicode.Scalar(value) {
                UTF8.encode(scalar) { output.append($0) }
            } else {
                output.append(0xFF)
            }
            offset += length
        }
        guard isComplete, offset < input.count else { return offset }
        output.append(0xFF)
        return input.count
    }

    private func unit(in input: [UInt8], at offset: Int) -> UInt32? {
        guard offset + unitBytes <= input.count else { return nil }
        var value: UInt32 = 0
        for place in 0..<unitBytes {
            value = value << 8 | UInt32(input[offset + (isBigEndian ? place : unitBytes - 1 - place)])
        }
        return value
    }
}
