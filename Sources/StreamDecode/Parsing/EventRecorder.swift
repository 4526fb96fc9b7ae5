/// Turns tokens into events, and moves the `Nesting` along. This is all that a tokenizer calls for each token.
///
/// A method that returns false has recorded nothing; `GapScanner` then says what is wrong with the token.
///
/// Invariants: it lives only inside `Nesting.record`, which has made room for every event to come and for
/// `maxDepth` containers. Debug builds check both.
struct EventRecorder {
    /// The window's text, which holds every token, and its offset in the document.
    let text: PaddedBytes
    let textOffset: Int
    private(set) var topLevel: Nesting.TopLevel

    private let frames: BufferView<Nesting.Frame>
    private let events: BufferView<Event>
    private let firstEventNumber: Int
    private let deepest: UnsafeMutablePointer<Nesting.Frame>
    private var top: UnsafeMutablePointer<Nesting.Frame>
    private var next: UnsafeMutablePointer<Event>

    @inline(__always)
    init(frames: BufferView<Nesting.Frame>, depth: Int, maxDepth: Int, topLevel: Nesting.TopLevel, window: Window) {
        self.text = PaddedBytes(window.text)
        self.textOffset = window.origin.offset
        self.topLevel = topLevel
        self.frames = frames
        self.events = window.events.storage
        self.firstEventNumber = window.firstEventNumber
        self.deepest = frames.start + maxDepth
        self.top = frames.start + depth
        self.next = events.start + window.events.count
    }

    @inline(__always)
    var depth: Int { top - frames.start }
    @inline(__always)
    var eventCount: Int { events.index(of: BufferView(start: next, count: 0)) }
    @inline(__always)
    var innermost: Nesting.Frame { top.pointee }
    @inline(__always)
    var isAtTopLevel: Bool { top == frames.start }
    @inline(__always)
    var acceptsValue: Bool { !isAtTopLevel || top.pointee.children < topLevel.maxValues }

    /// Records a token that is known to be legal.
    @inline(never)
    mutating func record(_ token: Token) {
        let (offset, length) = (token.range.lowerBound, token.range.count)
        switch token.kind {
        case .key where token.isLoose: recordKey(offset: offset, length: length, hasEscapes: token.hasEscapes)
        case .key: recordKey(offset: offset + 1, length: length - 2, hasEscapes: token.hasEscapes)
        case .string: _ = recordString(offset: offset + 1, length: length - 2, hasEscapes: token.hasEscapes)
        case .array, .object: _ = recordOpening(token.kind, offset: offset)
        case .arrayEnd, .objectEnd: recordEnd(token.kind, offset: offset)
        default: _ = recordBare(token.kind, offset: offset, length: length)
        }
        if token.isLoose { events[eventCount - 1].isLoose = true }
    }

    @inline(__always)
    mutating func recordBare(_ kind: Event.Kind, offset: Int, length: Int) -> Bool {
        if isAtTopLevel {
            guard acceptsValue, offset != topLevel.bareEnd else { return false }
            topLevel.bareEnd = offset &+ length
        }
        appendChild(Event(kind, offset: offset, length: length))
        return true
    }

    @inline(__always)
    mutating func recordString(offset: Int, length: Int, hasEscapes: Bool) -> Bool {
        guard acceptsValue else { return false }
        appendChild(Event(.string, offset: offset, length: length, hasEscapes: hasEscapes))
        return true
    }

    @inline(__always)
    mutating func recordKey(offset: Int, length: Int, hasEscapes: Bool) {
        let isPlain = !hasEscapes && text.slice(at: offset &- textOffset, count: length).isASCII
        recordKey(offset: offset, length: length, hasEscapes: hasEscapes, isPlain: isPlain)
    }

    /// Like the `recordKey` above, where it is known whether the key is ASCII without escapes.
    @inline(__always)
    mutating func recordKey(offset: Int, length: Int, hasEscapes: Bool, isPlain: Bool) {
        if !isPlain { top.pointee.hasUnusualKey = true }
        appendChild(Event(.key, offset: offset, length: length, hasEscapes: hasEscapes))
    }

    @inline(__always)
    mutating func recordOpening(_ kind: Event.Kind, offset: Int) -> Bool {
        guard top < deepest, acceptsValue else { return false }
        let number = firstEventNumber &+ eventCount
        appendChild(Event(kind, offset: offset, length: 0, span: 0))
        top += 1
        assert(depth < frames.count)
        top.pointee = Nesting.Frame(openingEvent: number, isObject: kind == .object)
        return true
    }

    @inline(__always)
    mutating func recordEnd(_ kind: Event.Kind, offset: Int) {
        assert(!isAtTopLevel)
        let frame = top.pointee
        top -= 1
        let opening = frame.openingEvent &- firstEventNumber
        // A span too long for 32 bits belongs to a container whose opening no window still holds.
        let end = Event(
            kind, offset: offset, length: kind == .objectEnd ? frame.children &>> 1 : frame.children,
            span: min(eventCount &- opening &+ 1, Int(Int32.max)), hasUnusualKey: frame.hasUnusualKey)
        if opening >= 0 { events[opening].close(with: end) }
        append(end)
    }

    @inline(__always)
    private mutating func appendChild(_ event: Event) {
        append(event)
        top.pointee.children &+= 1
    }

    @inline(__always)
    private mutating func append(_ event: Event) {
        assert(eventCount < events.count)
        next.pointee = event
        next += 1
    }
}
