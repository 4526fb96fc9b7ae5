// Each line is parsed as a document of its own, and yields all of its events or none. A carriage return ends a line
// only after a whole value, so the text is parsed up to each one to find out.
extension Parser {
    struct LineState {
        /// Where the next line starts, with what the earlier lines have been.
        var start: ParserStart
        var breaks: LineBreaks
        /// No break lies between the start of the current line and this offset.
        var searchedOffset: Int = 0
        /// Set for a long line that was parsed and taken back: how far no line feed has come, and how much more text
        /// makes another try worth it without one.
        var postponed: (searchedOffset: Int, retryOffset: Int)?
    }

    /// The line that is being parsed.
    struct Line {
        let start: Int
        let firstEvent: Int
        /// The break that it has been parsed up to.
        var end: Int
        var returnsPassed: Int = 0
    }

    var lineHistory: LineHistory {
        var history = lines.start.history
        history.records = nesting.topLevelValues
        return history
    }

    func parseLines(_ window: Window, isFinal: Bool) throws {
        while scanner.offset < window.endOffset {
            let first = window.byte(at: scanner.offset)
            if first < 0x20, nesting.depth == 0, try skipPadding(first, in: window) { continue }
            lines.breaks.isInZeros = false
            guard try parseLine(window, isFinal: isFinal) else { return }
        }
        if isFinal, lines.start.judgesWholeInput, !lines.start.history.hasValue,
            let error = lines.start.history.firstError
        {
            throw error.asDecodingError
        }
    }

    /// Passes a record separator, or the zeros that a crash has left. There may be any number of those.
    @inline(never)
    private func skipPadding(_ first: UInt8, in window: Window) throws -> Bool {
        let start = scanner.offset
        if first == LineBreaks.recordSeparator {
            (lines.breaks.isSequence, lines.breaks.isInZeros) = (true, false)
            scanner.restart(at: start + 1)
        } else if first == 0, lines.breaks.endsAtZeros {
            if !lines.breaks.isInZeros {
                nesting.startLine()
                if needsFirstError {
                    let path = JSONPath([.index(nesting.lineIndex)])
                    lines.start.history.firstError = window.syntaxError(.zeroBytes, at: start, path: path)
                }
                try record(Token(kind: .brokenLine, range: start..<start), in: window)
            }
            lines.breaks.isInZeros = true
            let rest = window.bytes(in: start..<window.endOffset)
            scanner.restart(at: start + (rest.firstIndex { $0 != 0 } ?? rest.count))
        } else {
            return false
        }
        tokenizer.forgetPlace()
        lines.start.history.isMidLine = false
        return true
    }

    /// Returns false if the line's end has not arrived.
    @inline(__always)
    private func parseLine(_ window: Window, isFinal: Bool) throws -> Bool {
        let start = scanner.offset
        guard lines.postponed == nil || isFinal || isWorthRetrying(window),
            let end = try nextBreak(in: window, from: max(start, lines.searchedOffset), of: start, isFinal: isFinal)
        else {
            if lines.postponed == nil { lines.searchedOffset = window.endOffset }
            return false
        }
        lines.postponed = nil
        var line = Line(start: start, firstEvent: window.events.count, end: end)
        if !lines.start.history.isMidLine { nesting.startLine() }
        if lines.breaks.followsCut, let first = window.bytes(in: start..<end).trimmed.first, !"[{".utf8.contains(first)
        {
            // It may be the rest of the number or string that the zeros have cut.
            return try drop(
                line, for: GapScanner.Failure(fault: .zeroBytes, offset: start), in: window, isFinal: isFinal)
        }
        while true {
            let byte = window.byte(at: line.end)
            do throws(GapScanner.Failure) {
                if try parse(line, endingWith: byte, in: window) { break }
            } catch {
                return try drop(line, for: error, in: window, isFinal: isFinal)
            }
            guard let next = try nextBreak(in: window, from: line.end + 1, of: line, isFinal: isFinal) else {
                return postpone(line, in: window)
            }
            (line.end, line.returnsPassed) = (next, line.returnsPassed + 1)
        }
        if window.events.count > line.firstEvent || lines.start.history.isMidLine {
            lines.start.history.hasValue = true
            if window.byte(at: line.end) == LineBreaks.carriageReturn { lines.breaks.hasReturns = true }
        }
        pass(breakAt: line.end, in: window)
        return true
    }

    /// Parses on to the line's break. Returns false if that is a carriage return inside a value.
    @inline(__always)
    private func parse(_ line: Line, endingWith byte: UInt8, in window: Window) throws(GapScanner.Failure) -> Bool {
        guard byte != LineBreaks.carriageReturn else {
            try parse(window, before: line.end + 1, isFinal: false)
            return nesting.depth == 0 && scanner.offset == line.end + 1
        }
        try parse(window, before: line.end, isFinal: true)
        // The rest of a number may be what the zeros have replaced.
        if byte == 0, line.end < window.endOffset, scanner.numberEnd == line.end {
            throw GapScanner.Failure(fault: .truncated, offset: line.end)
        }
        return true
    }

    @inline(__always)
    func pass(breakAt end: Int, in window: Window) {
        var end = end
        if window.byte(at: end) == LineBreaks.carriageReturn, window.byte(at: end + 1) == LineBreaks.lineFeed {
            end += 1
        }
        let byte = window.byte(at: end)
        (lines.breaks.followsCut, lines.start.history.isMidLine) = (false, false)
        if byte == LineBreaks.lineFeed { lines.breaks.passLineFeed() }
        // Padding is left for the next line.
        scanner.restart(at: byte == LineBreaks.lineFeed || byte == LineBreaks.carriageReturn ? end + 1 : end)
    }

    /// The next break, or the end of the input, or nil if neither has arrived.
    @inline(__always)
    func nextBreak(in window: Window, from offset: Int, of start: Int, isFinal: Bool) throws -> Int? {
        let found = lines.breaks.next(in: window, from: offset)
        guard (found ?? window.endOffset) - start <= options.limits.maxLineBytes else {
            let fault = Fault.recordTooLarge(limit: options.limits.maxRecordBytes)
            throw window.syntaxError(fault, at: start, path: JSONPath([.index(nesting.topLevelValues)])).asDecodingError
        }
        return found ?? (isFinal ? window.endOffset : nil)
    }

    /// Like the `nextBreak` above, for a line that may have events, which a limit must take back.
    private func nextBreak(in window: Window, from offset: Int, of line: Line, isFinal: Bool) throws -> Int? {
        if (lines.breaks.next(in: window, from: offset) ?? window.endOffset) - line.start > options.limits.maxLineBytes
        {
            takeBack(line, in: window)
        }
        return try nextBreak(in: window, from: offset, of: line.start, isFinal: isFinal)
    }

    func takeBack(_ line: Line, in window: Window) {
        window.events.setCount(line.firstEvent)
        if lines.start.history.isMidLine {
            nesting = Nesting(framing: .lines, start: lines.start, maxDepth: nesting.maxDepth)
        } else {
            nesting.abandonLine()
        }
        tokenizer.forgetPlace()
    }

    // MARK: Lines whose end has not arrived

    /// Leaves the line to be parsed again. Returns false.
    func postpone(_ line: Line, in window: Window) -> Bool {
        takeBack(line, in: window)
        scanner.restart(at: line.start)
        // Trying a long one again for each chunk would be quadratic.
        let length = window.endOffset - line.start
        let nextLength = length < 1024 ? length + 1 : min(length * 2, options.limits.maxLineBytes + 1)
        lines.postponed = (window.endOffset, line.start + nextLength)
        return false
    }

    private func isWorthRetrying(_ window: Window) -> Bool {
        guard let (searched, retry) = lines.postponed, window.endOffset < retry,
            window.bytes(in: searched..<window.endOffset).index(ofByte: LineBreaks.lineFeed) == nil
        else {
            lines.postponed = nil
            return true
        }
        lines.postponed?.searchedOffset = window.endOffset
        return false
    }
}

/// What the lines so far have been. Input of which no line is JSON is an error, even where broken lines are dropped.
struct LineHistory {
    /// The lines that are not blank, or for any other framing the top-level values.
    var records: Int = 0
    var hasValue: Bool = false
    /// Whether the text starts inside the last of those lines, after a record.
    var isMidLine: Bool = false
    var firstError: JSONSyntaxError?
}

/// Finds the bytes at which a line of JSON Lines may end, and knows what they have meant since the last line feed.
struct LineBreaks {
    static var lineFeed: UInt8 { 0x0A }
    static var carriageReturn: UInt8 { 0x0D }
    /// RFC 7464 puts it before each record.
    static var recordSeparator: UInt8 { 0x1E }

    /// Whether zero bytes end a line. They do where broken lines are dropped.
    let endsAtZeros: Bool
    /// Whether a record separator has come before a record, so that the next one ends it.
    var isSequence: Bool = false
    /// Whether a carriage return has ended a record.
    var hasReturns: Bool = false
    /// Whether the last bytes were zeros that have been reported.
    var isInZeros: Bool = false
    /// Whether the last zeros broke a record off.
    var followsCut: Bool = false

    /// Whether text without a line feed may still hold the end of a record.
    static func mayOccur(in text: Bytes) -> Bool {
        [carriageReturn, 0].contains { text.index(ofByte: $0) != nil }
            || text.index(ofByte: recordSeparator, from: 1) != nil
    }

    mutating func passLineFeed() {
        (isSequence, hasReturns) = (false, false)
    }

    /// The offset of the next such byte.
    @inline(__always)
    func next(in window: Window, from offset: Int) -> Int? {
        let (text, count) = (PaddedBytes(window.text).readable, window.text.count)
        var index = offset - window.origin.offset
        while true {
            index = text.firstMatch(from: index) { $0.matches(below: 0x20) & !$0.matches(0x09) }
            guard index < count else { return nil }
            let byte = text[index]
            if byte == Self.lineFeed || byte == Self.carriageReturn || byte == 0 && endsAtZeros
                || byte == Self.recordSeparator && isSequence
            {
                return window.origin.offset + index
            }
            index += 1
        }
    }
}
