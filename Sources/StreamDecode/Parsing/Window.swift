/// A stretch of the document's text, with the events that were parsed from it.
///
/// Invariants: every event's token lies inside `text`. Text and events are added or removed only while a single
/// reference to the window exists, so whoever holds a second one may keep its `view`.
final class Window {
    @exclusivity(unchecked) var text: PaddedText
    @exclusivity(unchecked) var events: GrowingBuffer<Event>
    /// The position of the first byte of `text`.
    @exclusivity(unchecked) private(set) var origin: TextPosition
    /// How many of the parser's events came before the first one here.
    @exclusivity(unchecked) private(set) var firstEventNumber: Int
    /// The last position asked for, so that asking in order scans each byte once.
    @exclusivity(unchecked) private var knownPosition: TextPosition

    /// `capacity` is for bytes and for events, and must be small.
    init(origin: TextPosition, firstEventNumber: Int = 0, capacity: Int = 0) {
        self.text = PaddedText(capacity: capacity)
        self.events = GrowingBuffer(capacity: capacity)
        self.origin = origin
        self.knownPosition = origin
        self.firstEventNumber = firstEventNumber
    }

    /// A window with `null`, `{}` or `[]` in it.
    convenience init(blank kind: Event.Kind) {
        self.init(origin: TextPosition())
        text.append(Bytes(kind == .null ? "null" : kind == .array ? "[]" : "{}"))
        events.append(Event(kind, offset: 0, length: kind.isContainer ? 0 : 4, span: kind.isContainer ? 2 : 1))
        if kind.isContainer { events.append(Event(kind == .array ? .arrayEnd : .objectEnd, offset: 1, length: 0)) }
    }

    /// A window with one whole document in it, and nothing around that.
    convenience init(parsing json: Bytes, options: ReadingOptions) throws {
        self.init(origin: TextPosition())
        try reserve(textBytes: json.count, eventCount: 0)
        text.append(json)
        var options = options
        options.isUsersText = false
        try Parser(framing: .document, offset: 0, options: options).parse(self, isFinal: true)
    }

    var endOffset: Int { origin.offset + text.count }
    var view: EventView { EventView(events: events.elements, text: PaddedBytes(text), textOffset: origin.offset) }

    /// Whether one huge record has made it too large to keep for the records after it.
    var isInflated: Bool { text.capacity > 4 << 20 }

    subscript(index: Int) -> Event { events[index] }

    func bytes(in range: Range<Int>) -> Bytes {
        text.bytes.slice(range.lowerBound - origin.offset..<range.upperBound - origin.offset)
    }

    /// Zero for the first few offsets past the end.
    @inline(__always)
    func byte(at offset: Int) -> UInt8 { PaddedBytes(text).readable[offset &- origin.offset] }

    func position(at offset: Int) -> TextPosition {
        if offset < knownPosition.offset { rewindKnownPosition(to: offset) }
        knownPosition.pass(bytes(in: knownPosition.offset..<offset))
        return knownPosition
    }

    private func rewindKnownPosition(to offset: Int) {
        let lineBreaks = bytes(in: offset..<knownPosition.offset).count(of: 0x0A)
        if lineBreaks > 0 {
            let last = bytes(in: origin.offset..<offset).lastIndex(of: 0x0A)
            knownPosition.line -= lineBreaks
            knownPosition.lineStart = last.map { origin.offset + $0 + 1 } ?? origin.lineStart
        }
        knownPosition.offset = offset
    }

    /// Leaves a byte order mark out of the first line's columns.
    func startFirstLine(at offset: Int) {
        origin.lineStart = offset
        knownPosition = origin
    }

    /// Says which line the text starts on, where that was not known when it was read.
    func setFirstLine(_ line: Int) {
        origin.line = line
        knownPosition = origin
    }

    /// The place after some text.
    func bookmark(after range: Range<Int>, inside open: [Bookmark.Level]) -> Bookmark {
        Bookmark(at: position(at: range.upperBound), after: bytes(in: range), inside: open)
    }

    func syntaxError(_ fault: Fault, at offset: Int, path: JSONPath) -> JSONSyntaxError {
        let rest = bytes(in: offset..<min(offset + 256, endOffset))
        let line = rest.slice(0..<(rest.index(ofByte: 0x0A) ?? rest.count))
        return JSONSyntaxError(fault, at: position(at: offset), path: path, before: String(excerptOf: line))
    }

    /// Forgets the first `eventCount` events and the text before `offset`.
    func discard(eventCount: Int, textBefore offset: Int) {
        let newOrigin = position(at: offset)
        text.removeFirst(offset - origin.offset)
        events.removeFirst(eventCount)
        origin = newOrigin
        firstEventNumber += eventCount
    }

    /// Moves all events into `buffer` without copying them.
    func handOverEvents(to buffer: inout GrowingBuffer<Event>, discardingTextBefore offset: Int) {
        firstEventNumber += events.count
        buffer.setCount(0)
        swap(&events, &buffer)
        discard(eventCount: 0, textBefore: offset)
    }

    /// Forgets all events and frees their memory. The next one gets this number.
    func removeAllEvents(restartingAt eventNumber: Int) {
        events = GrowingBuffer(capacity: 0)
        firstEventNumber = eventNumber
    }

    /// Makes room, or throws an error that points at the start of the window, where the value that fills it starts.
    func reserve(textBytes: Int, eventCount: Int) throws {
        do {
            try text.reserve(textBytes)
            try events.reserve(eventCount)
        } catch {
            throw outOfMemoryError
        }
    }

    var outOfMemoryError: DecodingError { syntaxError(.outOfMemory, at: origin.offset, path: .root).asDecodingError }

    /// Moves the text from the start of a line on into another window. Which line that is remains to be set.
    func splitOff(textFrom offset: Int, into spare: Window?) throws(OutOfMemory) -> Window {
        let rest = Self.empty(at: TextPosition(offset: offset, lineStart: offset), firstEventNumber: 0, reusing: spare)
        try rest.text.reserve(endOffset - offset)
        rest.text.append(bytes(in: offset..<endOffset))
        text.removeLast(endOffset - offset)
        return rest
    }

    private static func empty(at origin: TextPosition, firstEventNumber: Int, reusing spare: Window?) -> Window {
        guard let spare else { return Window(origin: origin, firstEventNumber: firstEventNumber) }
        spare.removeAll(startingAt: origin, firstEventNumber: firstEventNumber)
        return spare
    }

    /// Keeps only the memory.
    func removeAll(startingAt origin: TextPosition = TextPosition(), firstEventNumber: Int = 0) {
        text.removeLast(text.count)
        events.setCount(0)
        (self.origin, knownPosition, self.firstEventNumber) = (origin, origin, firstEventNumber)
    }

    /// A window of its own for some of the events and the text around them.
    func copy(events range: Range<Int>, text textRange: Range<Int>, into spare: Window? = nil) throws -> Window {
        let copy = Self.empty(
            at: position(at: textRange.lowerBound), firstEventNumber: firstEventNumber + range.lowerBound,
            reusing: spare)
        try copy.reserve(textBytes: textRange.count, eventCount: range.count)
        copy.text.append(bytes(in: textRange))
        copy.events.append(contentsOf: events.elements.slice(range))
        return copy
    }

    func copy(events range: Range<Int>) throws -> Window {
        try copy(events: range, text: self[range.lowerBound].tokenStart..<self[range.upperBound - 1].tokenEnd)
    }

    /// Takes back the last event, which has closed a root that lacks its braces.
    func reopenRoot() {
        let opening = view.index(ofValueEndingAt: events.count - 1)
        events.setCount(events.count - 1)
        guard opening >= 0 else { return }
        events[opening] = Event(.object, offset: events[opening].offset, length: 0, span: 0)
        events[opening].isLoose = true
    }

    /// Adds events that were parsed into another buffer, and closes the containers here that they end.
    func append(events added: BufferView<Event>) {
        events.append(contentsOf: added)
        view.closeContainers(endedFrom: events.count - added.count)
    }
}
