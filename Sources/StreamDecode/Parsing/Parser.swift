/// Turns the text in a window into events.
///
/// A `Tokenizer` does the work, a chunk at a time. Wherever it stops, `GapScanner` looks at the next token and either
/// throws, waits for more input, or sets the tokenizer going again.
final class Parser {
    /// The most that a tokenizer is given at once, which bounds the room that is made for its events.
    static var maxSliceBytes: Int { 16 << 10 }

    private let framing: Framing
    // These are not private only for the extensions that parse lines.
    let options: ReadingOptions
    let tokenizer: any Tokenizer
    @exclusivity(unchecked) var nesting: Nesting
    @exclusivity(unchecked) var scanner: GapScanner
    @exclusivity(unchecked) var lines: LineState
    @exclusivity(unchecked) private var openKeys: OpenKeys

    init(framing: Framing, offset: Int, start: ParserStart = ParserStart(), options: ReadingOptions) {
        self.framing = framing
        self.options = options
        self.tokenizer = Self.makeTokenizer(options)
        self.nesting = Nesting(framing: framing, start: start, maxDepth: options.limits.maxDepth)
        self.scanner = GapScanner(offset: offset, rootBraces: start.rootBraces, framing: framing, options: options)
        self.lines = LineState(start: start, breaks: LineBreaks(endsAtZeros: options.brokenLines != .refused))
        self.openKeys = OpenKeys(start.open)
    }

    /// A copy of `other`, in memory of its own.
    init(continuing other: Parser) {
        self.framing = other.framing
        self.options = other.options
        self.tokenizer = Self.makeTokenizer(options)
        self.nesting = Nesting(copying: other.nesting)
        self.scanner = other.scanner
        self.lines = other.lines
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

    /// Goes back to the start, once the window's whole document has been parsed in one call.
    func startAnotherDocument(after window: Window) {
        let last = window[window.events.count - 1]
        let isCleanEnd =
            last.kind.isEnd && window.bytes(in: last.tokenEnd..<window.endOffset).allSatisfy(\.isJSONWhitespace)
        tokenizer.startAnotherDocument(isAfterCleanEnd: isCleanEnd)
        nesting.startAnotherDocument(rootBraces: options.rootBraces)
        scanner = GapScanner(offset: 0, rootBraces: options.rootBraces, framing: framing, options: options)
    }

    /// The text from this offset on must stay in the window.
    var pendingOffset: Int { scanner.offset }

    /// The path of the innermost value of a document that has begun and not ended.
    func openPath(in window: Window) -> JSONPath? {
        let isInToken = scanner.offset < window.endOffset && window.byte(at: scanner.offset) != UInt8(ascii: "/")
        guard nesting.depth > 0 || isInToken && nesting.acceptsTopLevelValue else { return nil }
        return JSONPath(openKeys.path(nesting: nesting, isInsideValue: isInToken))
    }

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

    func parse(_ window: Window, before end: Int, isFinal: Bool) throws(GapScanner.Failure) {
        while let token = try scanner.nextToken(in: window, before: end, isFinal: isFinal, nesting: nesting) {
            // No token that is over the limit fits in the slice, so each one comes to the scanner.
            let sliceEnd = min(end, token.range.upperBound + min(Self.maxSliceBytes, options.limits.maxTokenBytes))
            do throws(OutOfMemory) {
                // A token may be read into a `String`, by way of a copy without its escapes.
                try OutOfMemory.check(count: token.range.count, stride: token.hasEscapes ? 2 : 1)
                try nesting.reserve(eventCount: sliceEnd - token.range.upperBound + 1, in: window)
            } catch {
                throw GapScanner.Failure(fault: .outOfMemory, offset: token.range.lowerBound)
            }
            tokenizer.record(from: token, upTo: sliceEnd, into: window, nesting: &nesting)
            let last = window[window.events.count - 1]
            scanner.restart(at: last.tokenEnd, afterNumber: last.kind == .number)
            if !scanner.isPlain { try review(last, ofRunFrom: token, in: window) }
        }
    }

    /// Tokenizers know only JSON, so where the grammar is another, the event that they stopped after may be wrong.
    @inline(never)
    private func review(_ last: Event, ofRunFrom first: Token, in window: Window) throws(GapScanner.Failure) {
        if first.kind == .object, first.isLoose { nesting.rootBraces = .absent }
        if nesting.rootBraces == .absent, nesting.depth == 0, !last.isLoose {
            window.reopenRoot()
            throw GapScanner.Failure(fault: .unopenedBrace, offset: last.offset)
        }
        if options.allowsJSON5, last.kind == .number, last.offset > first.range.lowerBound,
            window.byte(at: last.tokenEnd).continuesJSON5Number
        {
            nesting.takeBackScalar(from: window)
            tokenizer.forgetPlace()
            scanner.restart(atValue: last.offset, nesting: nesting)
        }
    }

    func syntaxError(_ failure: GapScanner.Failure, in window: Window, firstNewEvent: Int) -> JSONSyntaxError {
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
        // Until its colon, what was taken for a key may be a value, which no error may show.
        if nesting.innermost.isAfterKey, !isInsideValue { _ = path.popLast() }
        if framing == .lines {
            path.insert(.index(nesting.lineIndex), at: 0)
        } else if framing == .values(isIndexed: true) {
            path.insert(.index(nesting.topLevelValues - min(nesting.depth, 1)), at: 0)
        }
        let fault = mayBeProse(failure, in: window) ? failure.fault.outsideDocument : failure.fault
        return window.syntaxError(fault, at: failure.offset, path: JSONPath(path))
    }

    private func mayBeProse(_ failure: GapScanner.Failure, in window: Window) -> Bool {
        guard framing == .document, nesting.depth == 0, options.mayHaveProse, !options.syntax.contains(.surroundingText)
        else { return false }
        // A word such as "I" or "this" starts as a value does.
        let first = window.byte(at: failure.offset)
        return failure.fault.kind == .unexpectedCharacter && first != 0 && first != LineBreaks.recordSeparator
            || failure.fault.kind == .multipleValues && first.isASCIIName
    }
}

/// The fast part of a parser: it records a run of tokens, and may stop anywhere.
///
/// A tokenizer never reports an error. Every verdict is `GapScanner`'s, so all tokenizers give the same results.
protocol Tokenizer {
    /// Records `token`, and then as many whole, legal tokens as it likes of those that end by `end`.
    func record(from token: Token, upTo end: Int, into window: Window, nesting: inout Nesting)

    /// Says that the text before `offset` may be gone by the next call.
    func release(textBefore offset: Int)

    /// Says that the nesting has changed since the last call.
    func forgetPlace()

    /// Says that offsets start again at 0.
    ///
    /// - Parameter isAfterCleanEnd: Whether the text ended with a closing bracket and white space.
    func startAnotherDocument(isAfterCleanEnd: Bool)
}
