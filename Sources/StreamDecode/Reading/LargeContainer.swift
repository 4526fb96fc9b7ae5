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

/// Where a large container ends, and how many values it holds.
struct Extent {
    let end: TextPosition
    let count: Int
}

/// The extents that readers have learned, by the offset of the opening bracket. They turn later skips into seeks.
final class Extents {
    private var byOffset: [Int: Extent] = [:]

    subscript(offset: Int) -> Extent? {
        get { byOffset.isEmpty ? nil : byOffset[offset] }
        set { byOffset[offset] = newValue }
    }
}

/// A cursor over the children of a large container. A copy goes on by itself.
///
/// Walks share a reader for as long as it stands where they left it. A walk that finds it gone starts another.
struct ChildWalk {
    let container: LargeContainer
    private var reader: EventReader?
    /// Where the last child ended, unless that was `largeChild`.
    private var position: TextPosition
    /// The last child, if it was large: its end is not known until it has been read or skipped.
    private var largeChild: LargeContainer?
    private var count: Int = 0
    /// For a walk over values that have been passed before: their length.
    private var passedBytes: Int?
    /// Where the child before the last run ended.
    private(set) var runStart: TextPosition
    private(set) var isFinished: Bool = false

    init(_ container: LargeContainer) {
        self.container = container
        self.reader = container.finder
        self.position = container.contents
        self.runStart = position
    }

    /// Goes over values again, from a position that `count` of them come before.
    init(_ container: LargeContainer, from position: TextPosition, count: Int, passedBytes: Int) {
        self.container = container
        self.position = position
        self.runStart = position
        self.count = count
        self.passedBytes = passedBytes
    }

    /// The ordinals of a run count hidden members too.
    mutating func next() throws -> Run? {
        let hidden = container.hiddenKeys
        guard !hidden.isEmpty else { return try next(maxCount: .max) }
        while let run = try next(maxCount: 1) {
            if !hidden.contains(run.window.repairedString(of: run.window[run.events.lowerBound])) { return run }
        }
        return nil
    }

    private mutating func next(maxCount: Int) throws -> Run? {
        guard !isFinished else { return nil }
        if let largeChild { position = try largeChild.extent().end }
        (largeChild, runStart) = (nil, position)
        let document = container.document
        return try document.guarding {
            let reader = try readerAtPosition()
            guard let event = try reader.peek() else { throw Document.changedError }
            if event.kind.isEnd {
                reader.advance()
                (self.reader, isFinished) = (nil, true)
                return nil
            }
            let run = try document.takeRun(from: reader, maxCount: maxCount)
            (position, largeChild) = (reader.passedPosition, run.large)
            count += run.count
            return run
        }
    }

    /// Lets go of the reader and its window. The walk can still go on.
    mutating func releaseReader() {
        reader = nil
    }

    private mutating func readerAtPosition() throws -> EventReader {
        if let reader, reader.passedOffset == position.offset { return reader }
        let fresh = try container.document.reread(container, from: position, count: count, passedBytes: passedBytes)
        reader = fresh
        return fresh
    }
}
