/// The grammar's state: the containers that are open, and how many children each has so far.
struct Nesting: ~Copyable {
    /// The top level, or an open container.
    struct Frame: BitwiseCopyable {
        /// Values so far; in an object, keys too.
        var children: Int = 0
        /// The number of the container's opening event.
        var openingEvent: Int = -1
        var isObject: Bool = false
        var hasUnusualKey: Bool = false

        /// Whether a key has been read, and its value has not.
        var isAfterKey: Bool { isObject && children & 1 == 1 }
    }

    /// What the top level accepts.
    struct TopLevel {
        var maxValues: Int
        /// Where the last bare scalar ended. Another may not start right there.
        var bareEnd: Int = -1
    }

    let maxDepth: Int
    private(set) var topLevel: TopLevel
    var rootBraces: RootBraces
    /// The top level comes first.
    private var frames: GrowingBuffer<Frame> = GrowingBuffer(capacity: 32)

    init(framing: Framing, start: ParserStart, maxDepth: Int) {
        self.maxDepth = maxDepth
        self.rootBraces = start.rootBraces
        self.topLevel = TopLevel(maxValues: max(start.history.records, 1))
        frames.append(Frame(children: start.history.records))
        for level in start.open {
            frames.append(Frame(children: level.count ?? (level.hasChildren ? 2 : 0), isObject: level.isObject))
        }
        if case .values = framing { topLevel.maxValues = .max }
        if case .inside(let isObject, let afterChild) = framing {
            frames[0].children = 1
            frames.append(Frame(children: afterChild ? 2 : 0, isObject: isObject))
        }
    }

    init(copying other: borrowing Nesting) {
        self.maxDepth = other.maxDepth
        self.topLevel = other.topLevel
        self.rootBraces = other.rootBraces
        frames.append(contentsOf: other.frames.elements)
    }

    var depth: Int { frames.count &- 1 }
    var innermost: Frame { frames[depth] }
    var topLevelValues: Int { frames[0].children }
    var acceptsTopLevelValue: Bool { topLevelValues < topLevel.maxValues }

    /// Whether it is at a top level that takes any number of values.
    var isBetweenValues: Bool { depth == 0 && topLevel.maxValues == .max }
    /// Whether the end of the input would close all that is open.
    var mayEndInput: Bool { depth == (rootBraces == .absent ? 1 : 0) }
    /// The index of the line that is being read, among those that hold a value.
    var lineIndex: Int { topLevel.maxValues - 1 }

    subscript(depth: Int) -> Frame { frames[depth] }

    /// Call it only after a whole document.
    mutating func startAnotherDocument(rootBraces: RootBraces) {
        (frames[0], topLevel, self.rootBraces) = (Frame(), TopLevel(maxValues: 1), rootBraces)
    }

    /// Allows one more value at the top level.
    mutating func startLine() {
        topLevel.maxValues = topLevelValues + 1
    }

    /// Goes back to where the line started.
    mutating func abandonLine() {
        frames.setCount(1)
        frames[0].children = lineIndex
        topLevel.bareEnd = -1
    }

    /// Forgets the lines after the one with this index, so that `abandonLine` goes back to the start of that.
    mutating func returnToLine(_ index: Int) {
        topLevel.maxValues = index + 1
    }

    /// Takes back the scalar that was recorded last.
    mutating func takeBackScalar(from window: Window) {
        window.events.setCount(window.events.count - 1)
        frames[depth].children -= 1
    }

    /// Makes room for `eventCount` events, and for one more container at least.
    @inline(__always)
    mutating func reserve(eventCount: Int, in window: Window) throws(OutOfMemory) {
        try frames.reserve(1)
        try window.events.reserve(eventCount)
    }

    /// Lets `body` record up to `eventCount` events into `window`. Call `reserve` first.
    @inline(__always)
    mutating func record(upTo eventCount: Int, into window: Window, _ body: (inout EventRecorder) -> Void) {
        window.events.reserveOrTrap(eventCount)
        // A tokenizer stops at a container that there is no room for, and goes on once there is.
        var recorder = EventRecorder(
            frames: frames.storage, depth: depth, maxDepth: min(maxDepth, frames.capacity - 1), topLevel: topLevel,
            window: window)
        body(&recorder)
        frames.setCount(recorder.depth + 1)
        window.events.setCount(recorder.eventCount)
        topLevel = recorder.topLevel
    }
}

/// How the input is divided into top-level values.
enum Framing: Equatable {
    /// Exactly one value.
    case document
    /// Any number of values, one after another. With `isIndexed`, a path starts with the index of its value.
    case values(isIndexed: Bool)
    /// One value on each line that is not blank.
    case lines
    /// The rest of a container that was parsed before: from its opening bracket, or from the end of a child.
    case inside(isObject: Bool, afterChild: Bool)
}

/// What a parser must know of the input before its first byte, and after its last.
struct ParserStart {
    var history: LineHistory = LineHistory()
    /// The containers that are open.
    var open: [Bookmark.Level] = []
    /// False if the text is not all of the input's, or not the end of it.
    var judgesWholeInput: Bool = true
    var rootBraces: RootBraces = .required
}

extension ParserStart {
    init(_ part: FilePart) {
        self.judgesWholeInput = false
        guard let place = part.start else { return }
        self.open = Array(place.open.dropFirst(part.call.isIndexed ? 1 : 0))
        self.history = LineHistory(
            records: part.call.isIndexed ? place.open.first?.count ?? 0 : 1, hasValue: true,
            isMidLine: part.call == .lines && place.column > 1)
    }
}

/// The current key of each open object, saved before its text leaves the window, so that an error has a path.
struct OpenKeys {
    /// By depth, from 1. Entries for arrays and for closed containers are stale and never read.
    private var keys: [String] = []

    init(_ open: [Bookmark.Level]) {
        if !open.isEmpty { keys = [""] + open.map { $0.key ?? "" } }
    }

    /// Saves the keys among the events from `firstNewEvent` on.
    mutating func update(from window: Window, firstNewEvent: Int, nesting: borrowing Nesting) {
        var keyIndex = window.events.count - 1
        for depth in stride(from: nesting.depth, to: 0, by: -1) {
            guard keyIndex >= firstNewEvent else { return }
            if window[keyIndex].kind == .key {
                if keys.count <= depth { keys += repeatElement("", count: depth + 1 - keys.count) }
                keys[depth] = window.repairedString(of: window[keyIndex])
            }
            keyIndex = nesting[depth].openingEvent - window.firstEventNumber - 1
        }
    }

    /// The path of the innermost container, or with `isInsideValue`, of its next child.
    func path(nesting: borrowing Nesting, isInsideValue: Bool) -> [JSONPath.Component] {
        var path: [JSONPath.Component] = []
        for depth in stride(from: 1, through: nesting.depth, by: 1) {
            let frame = nesting[depth]
            let isInnermost = depth == nesting.depth
            if frame.isObject {
                if !isInnermost || frame.isAfterKey, depth < keys.count { path.append(.key(keys[depth])) }
            } else if !isInnermost || isInsideValue {
                path.append(.index(isInnermost ? frame.children : frame.children - 1))
            }
        }
        return path
    }
}
