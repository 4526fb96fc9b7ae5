/// An array or object that is too large for the window.
final class LargeContainer {
    let document: Document
    let isObject: Bool
    let offset: Int
    /// The position just after the opening bracket.
    let contents: TextPosition
    /// The reader that found the container, which may still stand at its start.
    private(set) weak var finder: EventReader?
    /// The members that a walk leaves out.
    private(set) var hiddenKeys: [String] = []

    init(document: Document, finder: EventReader) {
        self.document = document
        self.isObject = finder.innermost.isObject
        self.offset = finder.innermost.offset
        self.contents = finder.passedPosition
        self.finder = finder
    }

    init(_ whole: LargeContainer, hiding keys: [String]) {
        (document, isObject, offset, contents) = (whole.document, whole.isObject, whole.offset, whole.contents)
        (finder, hiddenKeys) = (whole.finder, keys)
    }

    var lacksBraces: Bool { offset == contents.offset }

    /// How much of the container has been passed, if it is the root and the size of the input is known.
    var shareRead: Double? {
        guard document.main.depth > 0, document.main.containers[1].offset == offset, let total = document.totalBytes
        else { return nil }
        return Double(document.main.passedOffset) / Double(max(total, 1))
    }

    /// Reads to the end of the container, unless some reader has been there.
    func extent() throws -> Extent {
        try document.guarding {
            if document.extents[offset] == nil { try finder?.leaveContainer(at: offset) }
            if document.extents[offset] == nil { try document.reread(self, from: contents, count: 0).leave(toDepth: 0) }
            guard let extent = document.extents[offset] else { throw Document.changedError }
            return extent
        }
    }
}
