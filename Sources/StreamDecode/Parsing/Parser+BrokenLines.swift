// What becomes of a line that is not one JSON value: an error, several records, or a `brokenLine` event.
extension Parser {
    /// How the lines of server-sent events start.
    private static var eventFields: [String] { ["data:", "event:", "id:", "retry:", ":"] }
    /// How far a broken line is searched for a line feed, before carriage returns are taken to do that job.
    private static var maxBytesWithoutLineFeed: Int { 1 << 20 }

    /// Why the line at a `brokenLine` event was dropped. It is parsed again, since an error for each line would take
    /// far more memory than the lines.
    static func error(ofBrokenLine event: Event, withIndex index: Int, in window: Window, options: ReadingOptions)
        -> any Error
    {
        var strict = options
        (strict.brokenLines, strict.parser) = (.refused, .builtIn)
        let start = ParserStart(history: LineHistory(records: index, hasValue: index > 0), judgesWholeInput: false)
        do {
            let line = try window.copy(events: 0..<0, text: event.offset..<event.tokenEnd)
            try Parser(framing: .lines, offset: event.offset, start: start, options: strict).parse(line, isFinal: true)
        } catch {
            return JSONSyntaxError(behind: error) ?? error
        }
        // Text that parses is dropped only where zeros may have cut it.
        return window.syntaxError(.zeroBytes, at: event.offset, path: JSONPath([.index(index)]))
    }

    /// Whether the error of a line that is dropped now could be that of the whole input.
    var needsFirstError: Bool {
        options.brokenLines == .skipped && !lines.start.history.hasValue && lines.start.history.firstError == nil
    }

    /// Throws the failure, unless the rules pass over it. Returns false if the line's end has not arrived.
    @inline(never)
    func drop(_ line: Line, for failure: GapScanner.Failure, in window: Window, isFinal: Bool) throws -> Bool {
        let text = window.bytes(in: line.start..<line.end).trimmed
        let field = lines.start.history.hasValue ? nil : Self.eventFields.first { text.starts(with: $0.utf8) }
        // A first line that only opens a container is a whole document of the wrong shape, not one bad line.
        let opensDocument =
            nesting.lineIndex == 0 && !lines.start.history.hasValue && nesting.depth == 1 && text.count == 1
        let fault: Fault =
            switch failure.fault.kind {
            case _ where field != nil: .serverSentEvents
            case .truncated: opensDocument && !nesting.innermost.isObject ? .openingLine : .truncatedLine
            case .multipleValues: .multipleValuesOnLine
            default: failure.fault
            }
        func error() -> JSONSyntaxError {
            syntaxError(
                GapScanner.Failure(fault: fault, offset: failure.offset), in: window, firstNewEvent: line.firstEvent)
        }
        let followsValue = nesting.depth == 0 && !nesting.acceptsTopLevelValue
        let startsInsideValue = lines.start.history.isMidLine && !lines.start.open.isEmpty
        let isOtherFormat = opensDocument || field == "data:" || fault.kind == .html
        guard !fault.isLimit, options.brokenLines == .handedOver || options.brokenLines == .skipped && !isOtherFormat
        else {
            defer { takeBack(line, in: window) }
            throw error().asDecodingError
        }
        let keptError = needsFirstError || startsInsideValue ? error() : nil
        takeBack(line, in: window)
        if followsValue, options.splitsSharedLines, parseObjects(sharing: line, in: window) { return true }
        if startsInsideValue, let keptError { throw keptError.asDecodingError }

        guard let end = try end(ofBroken: line, after: failure, in: window, isFinal: isFinal) else {
            return postpone(line, in: window)
        }
        if let keptError { lines.start.history.firstError = keptError }
        try recordBroken(line, endingAt: end, in: window)
        return true
    }

    /// Parses a line of whole objects, each with or without a comma, as so many records. It yields all or none, and
    /// none if it is indented, since anything less may be the inside of a larger value.
    private func parseObjects(sharing line: Line, in window: Window) -> Bool {
        let index = nesting.topLevelValues
        var start = max(line.start, window.origin.lineStart)
        guard lines.start.history.isMidLine || window.byte(at: start) == UInt8(ascii: "{") else { return false }
        // A part may start after the first of them.
        var isResumed = lines.start.history.isMidLine
        while true {
            let opening = window.events.count
            if !isResumed { nesting.startLine() }
            guard let next = parseObject(at: start, before: line.end, in: window) else { break }
            if !isResumed { window.events[opening].sharesLine = true }
            guard next < line.end else {
                lines.start.history.hasValue = true
                if window.byte(at: line.end) == LineBreaks.carriageReturn { lines.breaks.hasReturns = true }
                pass(breakAt: line.end, in: window)
                return true
            }
            (start, isResumed) = (next, false)
        }
        nesting.returnToLine(index)
        takeBack(line, in: window)
        return false
    }

    /// Returns where the next object starts, or `end` after the last, or nil if anything else follows.
    private func parseObject(at start: Int, before end: Int, in window: Window) -> Int? {
        scanner.restart(at: start)
        tokenizer.forgetPlace()
        do {
            try parse(window, before: end, isFinal: true)
            return end
        } catch {
            guard nesting.depth == 0 else { return nil }
            let rest = window.bytes(in: error.offset..<end)
            let next = rest.dropFirst(rest.first == UInt8(ascii: ",") ? 1 : 0).firstIndex { !$0.isJSONWhitespace }
            guard let next else { return rest.isEmpty ? nil : end }
            return rest[next] == UInt8(ascii: "{") && !nesting.acceptsTopLevelValue ? error.offset + next : nil
        }
    }

    /// Inside a broken value nothing tells white space from a break. So a carriage return ends the line only where line
    /// feeds are not in use, and with no indentation after it.
    private func end(ofBroken line: Line, after failure: GapScanner.Failure, in window: Window, isFinal: Bool) throws
        -> Int?
    {
        if !lines.breaks.hasReturns {
            let horizon = line.start + min(Self.maxBytesWithoutLineFeed, options.limits.maxLineBytes)
            var end = lines.breaks.next(in: window, from: line.start)
            while let found = end, found <= horizon, window.byte(at: found) == LineBreaks.carriageReturn {
                end = lines.breaks.next(in: window, from: found + 1)
            }
            if let end, end <= horizon { return end }
            if window.endOffset <= horizon {
                guard isFinal else { return nil }
                // The record before ended with a line feed, and the end of the input is all that is wrong with this one.
                if lines.start.history.hasValue, failure.fault.kind == .truncated { return window.endOffset }
            }
        }
        // A record that was cut may have swallowed the next. Going back any further could be quadratic.
        let lastToken = window.bytes(in: line.start..<failure.offset).lastIndex { !$0.isJSONWhitespace }
        var offset = line.start + (line.returnsPassed <= 2 ? 0 : lastToken ?? 0)
        while let end = try nextBreak(in: window, from: offset, of: line.start, isFinal: isFinal) {
            guard window.byte(at: end) == LineBreaks.carriageReturn else { return end }
            guard end + 1 < window.endOffset else { return isFinal ? end : nil }
            if !window.byte(at: end + 1).isJSONWhitespace {
                lines.breaks.hasReturns = true
                return end
            }
            offset = end + 1
        }
        return nil
    }

    private func recordBroken(_ line: Line, endingAt end: Int, in window: Window) throws {
        nesting.startLine()
        let endsWithReturn = end > line.start && window.byte(at: end - 1) == LineBreaks.carriageReturn
        // The first line starts after any byte order mark.
        let start = max(line.start, window.origin.lineStart)
        let mayGoOn = end + (window.byte(at: end) == LineBreaks.carriageReturn ? 1 : 0) == window.endOffset
        let range = start..<max(end - (endsWithReturn ? 1 : 0), start)
        try record(Token(kind: .brokenLine, range: range, isLoose: mayGoOn), in: window)
        pass(breakAt: end, in: window)
        // Zeros that cut a record are one fault with it.
        lines.breaks.isInZeros = window.byte(at: end) == 0
        lines.breaks.followsCut = lines.breaks.isInZeros
    }

    func record(_ brokenLine: Token, in window: Window) throws {
        try window.events.reserve(1)
        nesting.abandonLine()
        nesting.record(upTo: 1, into: window) { $0.record(brokenLine) }
    }
}
