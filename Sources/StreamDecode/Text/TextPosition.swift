/// A byte offset with the line that it lies on.
struct TextPosition: Hashable, Sendable {
    var offset: Int = 0
    var line: Int = 1
    var lineStart: Int = 0

    /// In bytes, from 1.
    var column: Int { offset - lineStart + 1 }
}

extension TextPosition {
    /// Moves on past the text that stands here.
    @inline(__always)
    mutating func pass(_ text: Bytes) {
        let lineBreaks = text.count(of: 0x0A)
        if lineBreaks > 0, let last = text.lastIndex(of: 0x0A) {
            (line, lineStart) = (line + lineBreaks, offset + last + 1)
        }
        offset += text.count
    }
}
