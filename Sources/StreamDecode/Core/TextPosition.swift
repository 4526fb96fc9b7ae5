/// A byte offset with the line that it lies on.
struct TextPosition: Hashable, Sendable {
    var offset: Int = 0
    var line: Int = 1
    var lineStart: Int = 0

    /// In bytes, from 1.
    var column: Int { offset - lineStart + 1 }
}
