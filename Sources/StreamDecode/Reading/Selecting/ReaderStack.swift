/// A stream's reader, and those that go through large parents for the second time.
///
/// A parent's last key may lie far behind its records. So one reader passes all of it, and another fetches the records.
struct ReaderStack {
    private(set) var current: EventReader
    /// Nil where a parent is held whole.
    private let input: TextInput?
    /// How many containers are around the one that `current` reads.
    private var baseDepth: Int = 0
    private var outer: [(reader: EventReader, baseDepth: Int)] = []
    /// Holds any spool, for as long as the outermost large parent is being read.
    private var document: Document?

    init(_ reader: EventReader, rereading input: TextInput?) {
        (self.current, self.input) = (reader, input)
    }

    /// The object that comes next. `current` enters it if it is large, and otherwise stays before it.
    mutating func parent(at path: @autoclosure () -> JSONPath) throws -> Run {
        guard let input else {
            try current.gatherRecord(path: path())
            return current.peekRun(maxCount: 1)
        }
        if try current.gather(maxBytes: current.options.tuning.windowBytes) { return current.peekRun(maxCount: 1) }
        let document = document ?? Document(main: current, input: input)
        self.document = document
        return try document.takeRun(from: current, maxCount: 1)
    }

    /// Goes back into a large parent that `current` has just left.
    mutating func reenter(_ parent: LargeContainer) throws {
        let reader = try parent.document.reread(parent, from: parent.contents, count: 0)
        // With these it would take a large record for one that may pass the limit.
        reader.extents = nil
        outer.append((current, baseDepth))
        (baseDepth, current) = (baseDepth + current.depth, reader)
    }

    /// Skips the rest of every container deeper than `depth`.
    @inline(__always)
    mutating func leave(toDepth depth: Int) throws {
        while depth <= baseDepth, let last = outer.popLast() {
            (current, baseDepth) = last
            if outer.isEmpty { (document, current.spool, current.extents) = (nil, nil, nil) }
        }
        try current.leave(toDepth: depth - baseDepth)
    }

    var all: [EventReader] { outer.map(\.reader) + [current] }
}
