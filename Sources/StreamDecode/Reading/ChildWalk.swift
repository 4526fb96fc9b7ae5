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
