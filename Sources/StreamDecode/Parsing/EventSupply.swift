/// Reads input and parses it into a window, on the caller's thread or, once the input proves large, ahead of it.
final class EventSupply {
    private let input: any ByteInput
    private(set) var parser: Parser
    private let tuning: Tuning
    private var mayParseAhead: Bool
    private let parseAheadBytes: Int
    private var parseAhead: ParseAhead?
    /// Reads start small and double, so that a short read of a large source costs little.
    private var chunkBytes: Int
    /// The text from this offset on has no events yet, and must stay in the window.
    private(set) var pendingOffset: Int
    private(set) var hasEnded: Bool = false

    init(
        input: any ByteInput, framing: Framing, offset: Int, start: ParserStart, firstChunkBytes: Int,
        options: ReadingOptions
    ) {
        self.input = input
        self.parser = Parser(framing: framing, offset: offset, start: start, options: options)
        self.tuning = options.tuning
        self.mayParseAhead = options.parsesAhead
        self.parseAheadBytes = tuning.parseAheadBytes ?? options.parser.parseAheadBytes
        self.chunkBytes = max(min(firstChunkBytes, tuning.chunkBytes), 1)
        self.pendingOffset = offset
    }

    /// Adds a chunk's text and events to `window`, even if it then throws. Returns false if no input has arrived.
    func fill(_ window: Window, waiting: Bool) throws -> Bool {
        // The second thread has its own copy of an unfinished token or line, so a very long one is finished here.
        let isPendingShort = window.endOffset - pendingOffset <= tuning.heldRecordBytes + tuning.chunkBytes
        if !isPendingShort, let idle = parseAhead?.idleParser {
            (parser, parseAhead, mayParseAhead) = (idle, nil, true)
        }
        if mayParseAhead, isPendingShort, window.endOffset > tuning.threadThresholdBytes,
            max(input.totalBytes ?? 0, window.endOffset) > parseAheadBytes
        {
            mayParseAhead = false
            if tuning.usableCores > 1 {
                parseAhead = try ParseAhead(input: input, parser: parser, after: window, chunkBytes: tuning.chunkBytes)
            }
        }
        guard let parseAhead else { return try parseInPlace(window, waiting: waiting) }
        guard let batch = parseAhead.nextBatch(waiting: waiting, readingAhead: isPendingShort) else { return false }
        try window.reserve(textBytes: batch.text.count, eventCount: batch.events.count)
        window.text.append(batch.text.bytes)
        window.append(events: batch.events.elements)
        pendingOffset = batch.pendingOffset
        if let failure = batch.failure { throw failure }
        if batch.isFinal { try end() }
        return true
    }

    private func parseInPlace(_ window: Window, waiting: Bool) throws -> Bool {
        let isFirstChunk = window.endOffset == 0
        guard let count = try input.read(upTo: chunkBytes, into: &window.text, waiting: waiting) else { return false }
        if isFirstChunk, let text = input as? TextInput { window.startFirstLine(at: text.firstColumnOffset) }
        if count == chunkBytes { chunkBytes = min(chunkBytes * 2, tuning.chunkBytes) }
        let isFinal = count == 0 || input.isExhausted
        defer { pendingOffset = parser.pendingOffset }
        try parser.parse(window, isFinal: isFinal)
        if isFinal { try end() }
        return true
    }

    private func end() throws {
        hasEnded = true
        if let fault = input.faultAfterEnd { throw fault }
    }
}
