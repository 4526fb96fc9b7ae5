/// Moves forward through a document's events, holding only those that it has not passed yet.
///
/// A window that someone else still holds, such as a decoder that a model stored, is left to them and replaced.
final class EventReader {
    /// A container that the reader has entered, or the top level.
    struct Container {
        var offset: Int = -1
        var isObject: Bool = false
        /// The values passed so far.
        var count: Int = 0
    }

    @exclusivity(unchecked) private(set) var window: Window
    /// The next event.
    @exclusivity(unchecked) private(set) var index: Int = 0
    @exclusivity(unchecked) private(set) var containers: [Container] = [Container()]
    /// Where the last event that was passed ends.
    @exclusivity(unchecked) private(set) var passedOffset: Int
    let options: ReadingOptions
    /// When false, the reader throws `NeedsInput` where it would have blocked.
    var waitsForInput: Bool = true
    /// When true, it throws that instead of reading on at all.
    var staysInWindow: Bool = false
    /// Learns where each large container ends as the reader leaves it.
    var extents: Extents?
    /// Receives all text from now on.
    var spool: Spool?

    private var supply: EventSupply?
    private var pendingOffset: Int
    /// While it is set the window has no events, so `peek` reads on to the record's end.
    private var oversized: OversizedRecord?
    /// Busy while a chunk is read, and so during `onProgress`.
    private(set) var calls: CallGuard = CallGuard()
    /// Whether the window ends where the input does.
    private(set) var hasParsedAll: Bool = false
    /// Held back until the events before it have been read.
    private var failure: (any Error)?

    /// Reads a source from its start, or from that of a part.
    convenience init(input: TextInput, framing: Framing, part: FilePart? = nil, options: ReadingOptions) {
        self.init(
            input: input, framing: framing, origin: part?.start?.position ?? TextPosition(),
            start: part.map(ParserStart.init)
                ?? ParserStart(rootBraces: framing == .document ? options.rootBraces : .required),
            firstChunkBytes: input.totalBytes.map { $0 + 1 } ?? options.tuning.chunkBytes, options: options)
    }

    init(
        input: any ByteInput, framing: Framing, origin: TextPosition, start: ParserStart = ParserStart(),
        firstChunkBytes: Int, options: ReadingOptions
    ) {
        self.window = Window(origin: origin)
        self.passedOffset = origin.offset
        self.pendingOffset = origin.offset
        self.options = options
        self.supply = EventSupply(
            input: input, framing: framing, offset: origin.offset, start: start, firstChunkBytes: firstChunkBytes,
            options: options)
        containers[0].count = start.history.records
        for level in start.open { containers.append(Container(isObject: level.isObject, count: level.count ?? 0)) }
    }

    /// Reads the whole lines that are in a window already, and leaves them there. It adds them to `history`.
    init(lines window: Window, history: inout LineHistory, endsInput: Bool, options: ReadingOptions) {
        self.window = window
        self.passedOffset = window.origin.offset
        self.pendingOffset = window.endOffset
        self.options = options
        containers[0].count = history.records
        let parser = Parser(
            framing: .lines, offset: passedOffset, start: ParserStart(history: history, judgesWholeInput: endsInput),
            options: options)
        do { try parser.parse(window, isFinal: true) } catch { fail(with: error) }
        history = parser.lineHistory
    }

    var depth: Int { containers.count - 1 }
    var innermost: Container { containers[depth] }
    var passedPosition: TextPosition { window.position(at: passedOffset) }

    /// Tells a reader that starts inside a container about it.
    func resume(inside container: Container) {
        containers.append(container)
    }

    /// Runs a read of the input that goes past the reader.
    func whileBusy<Result>(_ body: () throws -> Result) throws -> Result {
        try calls.enter()
        defer { calls.leave() }
        return try body()
    }

    /// Releases the input and any thread.
    func close() {
        supply = nil
    }

    /// The next event, or nil at the end of the input.
    func peek() throws -> Event? {
        while index == window.events.count {
            guard try refill() else { return nil }
        }
        return window[index]
    }

    /// Passes the event that `peek` returned. An opening enters its container, and an end leaves it.
    func advance() {
        let event = window[index]
        index += 1
        passedOffset = event.tokenEnd
        if event.kind.isEnd {
            let container = containers.removeLast()
            if let extents, passedOffset - container.offset > options.tuning.windowBytes {
                extents[container.offset] = Extent(end: passedPosition, count: container.count)
            }
        } else if event.kind != .key {
            containers[depth].count += 1
            if event.kind.isContainer {
                containers.append(Container(offset: event.offset, isObject: event.kind == .object))
            }
        }
    }

    /// Passes the value that `peek` returned if it is whole, and otherwise enters it.
    func skipOrEnter() {
        let event = window[index]
        guard event.kind.isContainer, !event.isUnclosed else { return advance() }
        passedOffset = window.view.endOffset(ofValueAt: index)
        index = window.view.range(ofValueAt: index).upperBound
        containers[depth].count += 1
    }

    /// Skips the rest of every container deeper than `depth`.
    func leave(toDepth depth: Int) throws {
        while self.depth > depth, try peek() != nil { skipOrEnter() }
    }

    /// Skips the rest of the container that opens at `offset`, if the reader is inside it.
    func leaveContainer(at offset: Int) throws {
        if let depth = containers.lastIndex(where: { $0.offset == offset }) { try leave(toDepth: depth - 1) }
    }

    /// Checks the input to its end.
    func readToEnd() throws {
        while try peek() != nil { skipOrEnter() }
    }

    /// The index of the value that comes next, behind its key if `peek` returned one.
    var valueIndex: Int { window[index].kind == .key ? index + 1 : index }

    /// Reads on until the next value is whole. Returns false once it is known to be larger than `maxBytes`.
    func gather(maxBytes: Int) throws -> Bool {
        repeat {
            try checkGap(before: valueIndex)
            guard valueIndex < window.events.count else { continue }
            let value = window[valueIndex]
            if !value.isUnclosed { return true }
            if pendingOffset - value.offset > maxBytes || extents?[value.offset] != nil { return false }
        } while try refill()
        throw truncated
    }

    /// Whether the container that `peek` returned holds nothing. It reads on to the token after the bracket.
    func isEmptyContainer() throws -> Bool {
        repeat {
            try checkGap(before: index + 1)
            if index + 1 < window.events.count { return window[index + 1].kind.isEnd }
        } while try refill()
        throw truncated
    }

    /// Bounds the white space that is held between the next event and the one at `later`, which may be still to come.
    ///
    /// Only a gap that spans chunks is seen here, so the bound is never less than any chunk.
    private func checkGap(before later: Int) throws {
        let end = later < window.events.count ? window[later].tokenStart : pendingOffset
        guard end - window[index].tokenEnd > max(options.limits.maxRecordBytes, 1 << 20) else { return }
        throw recordTooLarge(at: index, path: .root)
    }

    /// Reads on until the next value is whole, or throws if it passes the record limit.
    func gatherRecord(path: @autoclosure () -> JSONPath) throws {
        let limit = options.limits.maxRecordBytes
        if try !gather(maxBytes: min(limit, options.tuning.heldRecordBytes)) {
            let tooLarge = recordTooLarge(at: valueIndex, path: path())
            guard pendingOffset - window[valueIndex].offset <= limit else { throw tooLarge }
            try dropPassedEvents()
            oversized = OversizedRecord(atStartOf: window, tooLarge: tooLarge)
            guard try peek() != nil else { throw truncated }
        }
        guard size(ofValueAt: valueIndex) <= limit else { throw recordTooLarge(at: valueIndex, path: path()) }
        do {
            // The path of an error in the record is worked out where nothing can be thrown.
            try OutOfMemory.check(count: window.view.range(ofValueAt: valueIndex).count, stride: Ancestry.bytesPerEvent)
        } catch {
            throw window.outOfMemoryError
        }
    }

    /// The value that was gathered, and the whole siblings after it that are no larger than `maxBytes`.
    func peekRun(maxCount: Int = .max, maxBytes: Int = .max) -> Run {
        let keyEvents = valueIndex - index
        let (events, eventCount) = (window.view, window.events.count)
        let checksSizes = window.text.count > maxBytes
        var (end, count) = (index, 0)
        while count < maxCount, end + keyEvents < eventCount, !events[end].kind.isEnd {
            let value = end + keyEvents
            if events[value].isUnclosed || checksSizes && size(ofValueAt: value) > maxBytes { break }
            end = events.range(ofValueAt: value).upperBound
            count += 1
        }
        return Run(
            window: window, events: index..<end, count: count, firstOrdinal: innermost.count, hasKeys: keyEvents == 1)
    }

    func takeRun(maxCount: Int = .max, maxBytes: Int = .max) -> Run {
        let run = peekRun(maxCount: maxCount, maxBytes: maxBytes)
        index = run.events.upperBound
        passedOffset = window[index - 1].tokenEnd
        containers[depth].count += run.count
        return run
    }

    private func size(ofValueAt index: Int) -> Int {
        window.view.endOffset(ofValueAt: index) - window[index].tokenStart
    }

    private var truncated: DecodingError {
        window.syntaxError(.truncated, at: window.endOffset, path: .root).asDecodingError
    }

    private func recordTooLarge(at index: Int, path: JSONPath) -> DecodingError {
        let fault = Fault.recordTooLarge(limit: options.limits.maxRecordBytes)
        return window.syntaxError(fault, at: window[index].tokenStart, path: path).asDecodingError
    }

    /// Adds a chunk to the window. Returns false at the end of the input.
    private func refill() throws -> Bool {
        if let failure { throw failure }
        guard let supply else { return false }
        guard !staysInWindow else { throw NeedsInput() }
        try calls.enter()
        defer { calls.leave() }
        var hasInput = true
        do {
            try dropPassedEvents()
            hasInput = try supply.fill(window, waiting: waitsForInput)
        } catch {
            fail(with: error)
        }
        pendingOffset = supply.pendingOffset
        do {
            if try oversized?.absorb(window, parsedUpTo: pendingOffset, options: options) == true { oversized = nil }
        } catch {
            failure = error
        }
        hasParsedAll = supply.hasEnded
        if hasParsedAll || failure != nil { close() }
        // Events may be read again, those before a fault too, so none is handed out unless its text is in the spool.
        if let spool { try spool.append(window.bytes(in: spool.endOffset..<window.endOffset)) }
        guard hasInput else { throw NeedsInput() }
        return true
    }

    private func fail(with error: any Error) {
        failure = error is OutOfMemory ? window.outOfMemoryError : error
    }

    /// Where the text that has not been passed starts.
    private var keptOffset: Int {
        index < window.events.count ? window[index].tokenStart : oversized?.start ?? pendingOffset
    }

    private func dropPassedEvents() throws {
        guard isKnownUniquelyReferenced(&window), !window.isInflated || index == 0 else { return try leaveWindow() }
        window.discard(eventCount: index, textBefore: keptOffset)
        index = 0
    }

    /// Leaves the window to whoever holds it, and goes on with a copy of what has not been passed.
    func leaveWindow(for spare: Window? = nil) throws {
        window = try window.copy(events: index..<window.events.count, text: keptOffset..<window.endOffset, into: spare)
        index = 0
    }
}
