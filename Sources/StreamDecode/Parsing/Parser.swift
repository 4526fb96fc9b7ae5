/// Turns the text in a window into events.
///
/// A `Tokenizer` does the work, a chunk at a time. Wherever it stops, `GapScanner` looks at the next token and either
/// throws, waits for more input, or sets the tokenizer going again.
final class Parser {
    /// The error behind each `brokenLine` event, by the event's offset.
    typealias BrokenLines = [Int: JSONSyntaxError]

    /// The most that a tokenizer is given at once, which bounds the room that is made for its events.
    static var maxSliceBytes: Int { 16 << 10 }

    private let framing: Framing
    private let options: ReadingOptions
    private let tokenizer: any Tokenizer
    @exclusivity(unchecked) private var nesting: Nesting
    @exclusivity(unchecked) private var scanner: GapScanner
    @exclusivity(unchecked) private var openKeys: OpenKeys = OpenKeys()
    /// No line break lies between the start of the current line and this offset.
    private var lineSearchOffset: Int = 0
    /// The errors behind `brokenLine` events, for the reader to take.
    var brokenLines: BrokenLines = [:]

    /// - Parameter firstRecord: The index of the first line that holds a value, where that is not the input's first.
    init(framing: Framing, offset: Int, firstRecord: Int = 0, options: ReadingOptions) {
        self.framing = framing
        self.options = options
        self.tokenizer = Self.makeTokenizer(options)
        self.nesting = Nesting(framing: framing, topLevelValues: firstRecord, maxDepth: options.limits.maxDepth)
        self.scanner = GapScanner(offset: offset, syntax: options.syntax, maxTokenBytes: options.limits.maxTokenBytes)
    }

    /// A copy of `other`, in memory of its own. Its broken lines must have been taken.
    init(continuing other: Parser) {
        self.framing = other.framing
        self.options = other.options
        self.tokenizer = Self.makeTokenizer(options)
        self.nesting = Nesting(copying: other.nesting)
        self.scanner = other.scanner
        self.openKeys = other.openKeys
    }

    private static func makeTokenizer(_ options: ReadingOptions) -> any Tokenizer {
        switch options.parser.implementation {
        case .builtIn: BuiltInTokenizer()
        #if LINKS_YAJL
        case .yajl: YajlTokenizer()
        #endif
        }
    }

    /// The text from this offset on must stay in the window.
    var pendingOffset: Int { scanner.offset }

    /// Parses the text that is new since the last call. The events before a fault stay in the window.
    func parse(_ window: Window, isFinal: Bool) throws {
        defer { tokenizer.release(textBefore: pendingOffset) }
        guard framing != .lines else { return try parseLines(window, isFinal: isFinal) }
        let firstNewEvent = window.events.count
        do throws(GapScanner.Failure) {
            // A slash ends a number only if a comment follows, so it waits for the byte after it.
            let holdsSlash =
                !isFinal && options.syntax.contains(.comments) && window.text.bytes.last == UInt8(ascii: "/")
            try parse(window, before: window.endOffset - (holdsSlash ? 1 : 0), isFinal: isFinal)
            if isFinal, framing == .document, nesting.acceptsTopLevelValue {
                throw GapScanner.Failure(fault: .empty, offset: window.endOffset)
            }
            if !isFinal { openKeys.update(from: window, firstNewEvent: firstNewEvent, nesting: nesting) }
        } catch {
            throw syntaxError(error, in: window, firstNewEvent: firstNewEvent).asDecodingError
        }
    }

    /// Parses again a value that was parsed before and ends at `end`.
    func parseAgain(_ window: Window, upTo end: Int) throws {
        do {
            try parse(window, before: end, isFinal: true)
        } catch {
            throw window.syntaxError(error.fault, at: error.offset, path: .root).asDecodingError
        }
    }

    private func parse(_ window: Window, before end: Int, isFinal: Bool) throws(GapScanner.Failure) {
        while let token = try scanner.nextToken(in: window, before: end, isFinal: isFinal, nesting: nesting) {
            // No token that is over the limit fits in the slice, so each one comes to the scanner.
            let sliceEnd = min(end, token.range.upperBound + min(Self.maxSliceBytes, options.limits.maxTokenBytes))
            do throws(OutOfMemory) {
                // A token may be read into a `String`, by way of a copy without its escapes.
                try OutOfMemory.check(byteCount: token.range.count &* (token.hasEscapes ? 2 : 1))
                try nesting.reserve(eventCount: sliceEnd - token.range.upperBound + 1, in: window)
            } catch {
                throw GapScanner.Failure(fault: .outOfMemory, offset: token.range.lowerBound)
            }
            tokenizer.record(from: token, upTo: sliceEnd, into: window, nesting: &nesting)
            let last = window[window.events.count - 1]
            scanner.restart(at: last.tokenEnd, afterNumber: last.kind == .number)
        }
    }

    private func syntaxError(_ failure: GapScanner.Failure, in window: Window, firstNewEvent: Int) -> JSONSyntaxError {
        var isInsideValue = scanner.hasPassedSeparator || nesting.innermost.children == 0
        // `[2?0]` must not yield a 2. A comment does end a number, even one that turns out too long.
        if failure.offset == scanner.numberEnd, failure.fault.kind != .tokenTooLarge,
            window.events.count > firstNewEvent
        {
            nesting.takeBackScalar(from: window)
            isInsideValue = true
        }
        openKeys.update(from: window, firstNewEvent: firstNewEvent, nesting: nesting)
        var path = openKeys.path(nesting: nesting, isInsideValue: isInsideValue)
        if framing == .lines {
            path.insert(.index(nesting.lineIndex), at: 0)
        } else if framing == .values(isIndexed: true) {
            path.insert(.index(nesting.topLevelValues - min(nesting.depth, 1)), at: 0)
        }
        return window.syntaxError(failure.fault, at: failure.offset, path: JSONPath(path))
    }
}

extension Parser {
    /// Parses each whole line as a document of its own. A line yields all of its events or none.
    private func parseLines(_ window: Window, isFinal: Bool) throws {
        while scanner.offset < window.endOffset {
            let start = scanner.offset
            let lineBreak = window.bytes(in: start..<window.endOffset)
                .index(ofByte: 0x0A, from: max(lineSearchOffset - start, 0))
            let end = lineBreak.map { start + $0 } ?? window.endOffset
            guard end - start <= options.limits.maxLineBytes else {
                let fault = Fault.recordTooLarge(limit: options.limits.maxRecordBytes)
                throw window.syntaxError(fault, at: start, path: JSONPath([.index(nesting.topLevelValues)]))
                    .asDecodingError
            }
            guard lineBreak != nil || isFinal else { return lineSearchOffset = end }
            nesting.startLine()
            try parseLine(window, before: end)
            scanner.restart(at: min(end + 1, window.endOffset))
        }
    }

    private func parseLine(_ window: Window, before end: Int) throws {
        let (start, firstNewEvent) = (scanner.offset, window.events.count)
        do {
            try parse(window, before: end, isFinal: true)
        } catch {
            let fault: Fault =
                switch error.fault.kind {
                case .truncated: .truncatedLine
                case .multipleValues: .multipleValuesOnLine
                default: error.fault
                }
            let failure = GapScanner.Failure(fault: fault, offset: error.offset)
            let syntaxError = syntaxError(failure, in: window, firstNewEvent: firstNewEvent)
            window.events.setCount(firstNewEvent)
            // A first line that only opens a container is a whole document of the wrong shape, not one bad line.
            let opensDocument =
                nesting.lineIndex == 0 && nesting.depth == 1 && window.bytes(in: start..<end).trimmed.count == 1
            guard options.skipsBrokenLines, fault.spoilsOnlyItsLine, !opensDocument else {
                throw syntaxError.asDecodingError
            }
            try window.events.reserve(1)
            brokenLines[start] = syntaxError
            nesting.abandonLine()
            tokenizer.forgetPlace()
            nesting.record(upTo: 1, into: window) { $0.record(Token(kind: .brokenLine, range: start..<start)) }
        }
    }
}
