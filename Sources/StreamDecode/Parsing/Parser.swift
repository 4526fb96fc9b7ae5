/// The error behind each `brokenLine` event, by the event's offset.
typealias BrokenLines = [Int: JSONSyntaxError]

/// Turns the text in a window into events.
///
/// yajl does the work, a chunk at a time. Wherever it stops, `GapScanner` looks at the next token and either throws,
/// waits for more input, or sets yajl going again.
final class Parser {
    /// The most that yajl is given at once, and the longest token that it is left to buffer.
    private static let maxFeedBytes: Int = 64 << 10

    private let yajl: Yajl
    private let framing: Framing
    private let limits: DecodingLimits
    private let skipsBrokenLines: Bool
    private let allowsComments: Bool
    @exclusivity(unchecked) private var scanner: GapScanner
    private var openKeys: OpenKeys = OpenKeys()
    /// How far the running handle has read.
    @exclusivity(unchecked) private var fedOffset: Int = 0
    /// No byte that yajl would wrongly accept lies between the current token and this offset.
    @exclusivity(unchecked) private var cleanOffset: Int = 0
    /// No line break lies between the start of the current line and this offset.
    private var lineSearchOffset: Int = 0
    /// The errors behind `brokenLine` events, for the reader to take.
    var brokenLines: BrokenLines = [:]

    init(framing: Framing, offset: Int, options: ReadingOptions) {
        self.framing = framing
        self.limits = options.limits
        self.skipsBrokenLines = options.skipsBrokenLines
        self.allowsComments = options.syntax.contains(.comments)
        self.scanner = GapScanner(offset: offset, syntax: options.syntax, maxTokenBytes: limits.maxTokenBytes)
        let maxRootValues = if case .values = framing { Int.max } else { 1 }
        self.yajl = Yajl(
            maxDepth: limits.maxDepth, maxRootValues: maxRootValues,
            allowsComments: allowsComments)
        if case .inside(let isObject, let afterChild) = framing {
            yajl.recorder.root.pointee.children = 1
            yajl.recorder.top += 1
            yajl.recorder.top.pointee = EventRecorder.Frame(children: afterChild ? 2 : 0, isObject: isObject)
        }
    }

    /// A copy of `other`, in memory of its own. Its broken lines must have been taken.
    init(continuing other: Parser) {
        self.yajl = Yajl(continuing: other.yajl)
        self.framing = other.framing
        self.limits = other.limits
        self.skipsBrokenLines = other.skipsBrokenLines
        self.allowsComments = other.allowsComments
        self.scanner = other.scanner
        self.openKeys = other.openKeys
    }

    /// The text from this offset on must stay in the window.
    var pendingOffset: Int { scanner.offset }

    /// Parses the text that is new since the last call. The events before a fault stay in the window.
    func parse(_ window: Window, isFinal: Bool) throws {
        // Text that yajl has not seen may now be dropped, so it cannot go on from there.
        defer { if fedOffset < scanner.offset { yajl.stop() } }
        guard framing != .lines else { return try parseLines(window, isFinal: isFinal) }
        let firstNewEvent = window.events.count
        do throws(GapScanner.Failure) {
            // A slash ends a number only if a comment follows, so it waits for the byte after it.
            let holdsSlash = !isFinal && allowsComments && window.text.elements.last == UInt8(ascii: "/")
            try parse(window, before: window.endOffset - (holdsSlash ? 1 : 0), isFinal: isFinal)
            if isFinal, framing == .document, yajl.recorder.acceptsRootValue {
                throw GapScanner.Failure(fault: .empty, offset: window.endOffset)
            }
            if !isFinal { openKeys.update(from: window, firstNewEvent: firstNewEvent, recorder: yajl.recorder) }
        } catch {
            throw syntaxError(error, in: window, firstNewEvent: firstNewEvent).asDecodingError
        }
    }

    private func parse(_ window: Window, before end: Int, isFinal: Bool) throws(GapScanner.Failure) {
        while let token = try scanner.nextToken(in: window, before: end, isFinal: isFinal, recorder: yajl.recorder) {
            let eventCount = window.events.count
            let isLong = token.range.count > Self.maxFeedBytes
            if isLong || token.kind == .nonFiniteNumber {
                recordDirectly(token, in: window)
            } else {
                feed(from: token, in: window, before: end)
            }
            guard window.events.count > eventCount else {
                throw GapScanner.Failure(
                    fault: .unexpected(expecting: "a token that yajl accepts"), offset: scanner.offset)
            }
            let last = window[window.events.count - 1]
            scanner.restart(at: last.tokenEnd, afterNumber: last.kind == .number)
        }
    }

    /// Runs yajl through `token` and as far beyond it as it will go.
    private func feed(from token: GapScanner.Token, in window: Window, before end: Int) {
        let tokenEnd = token.range.upperBound
        if token.followsTrailingComma || tokenEnd - fedOffset > Self.maxFeedBytes { yajl.stop() }
        if !yajl.isRunning {
            yajl.start()
            fedOffset = token.range.lowerBound
        }
        if cleanOffset <= tokenEnd {
            cleanOffset = tokenEnd + window.bytes(in: tokenEnd..<window.endOffset).firstRefusedByte
        }
        // No token that is over the limit fits in the slice, so each one comes to the scanner.
        let sliceEnd = max(min(end, cleanOffset, tokenEnd + min(Self.maxFeedBytes, limits.maxTokenBytes)), fedOffset)
        yajl.recording(upTo: sliceEnd - tokenEnd + 1, into: window) {
            let firstEvent = yajl.recorder.next
            yajl.parse(window.bytes(in: fedOffset..<sliceEnd), at: fedOffset)
            // yajl holds a number back until it has seen the byte after it.
            if yajl.recorder.next == firstEvent {
                (" " as StaticString).withUTF8Buffer { yajl.parse($0, at: sliceEnd) }
            }
        }
        fedOffset = sliceEnd
    }

    /// Records a scalar that yajl does not know, or would copy more than once.
    private func recordDirectly(_ token: GapScanner.Token, in window: Window) {
        yajl.stop()
        let (offset, length) = (token.range.lowerBound, token.range.count)
        yajl.recording(upTo: 1, into: window) {
            switch token.kind {
            case .key: yajl.recorder.recordKey(offset: offset + 1, length: length - 2, hasEscapes: token.hasEscapes)
            case .string:
                _ = yajl.recorder.recordString(offset: offset + 1, length: length - 2, hasEscapes: token.hasEscapes)
            default: _ = yajl.recorder.recordBare(token.kind, offset: offset, length: length)
            }
        }
    }

    private func syntaxError(_ failure: GapScanner.Failure, in window: Window, firstNewEvent: Int) -> JSONSyntaxError {
        var isInsideValue = scanner.hasPassedSeparator || yajl.recorder.top.pointee.children == 0
        // `[2?0]` must not yield a 2. A comment does end a number, even one that turns out too long.
        if failure.offset == scanner.numberEnd, failure.fault.kind != .tokenTooLarge,
            window.events.count > firstNewEvent
        {
            window.events.count -= 1
            yajl.recorder.top.pointee.children -= 1
            isInsideValue = true
        }
        openKeys.update(from: window, firstNewEvent: firstNewEvent, recorder: yajl.recorder)
        var path = openKeys.path(recorder: yajl.recorder, isInsideValue: isInsideValue)
        if framing == .lines {
            path.insert(.index(yajl.recorder.maxRootValues - 1), at: 0)
        } else if framing == .values(isIndexed: true) {
            path.insert(.index(yajl.recorder.root.pointee.children - min(yajl.recorder.depth, 1)), at: 0)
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
            let lineNumber = yajl.recorder.root.pointee.children
            // One more than the limit leaves room for a carriage return; the reader checks the value itself.
            guard end - start <= limits.maxRecordBytes + 1 else {
                let fault = Fault.recordTooLarge(limit: limits.maxRecordBytes)
                throw window.syntaxError(fault, at: start, path: JSONPath([.index(lineNumber)])).asDecodingError
            }
            guard lineBreak != nil || isFinal else { return lineSearchOffset = end }
            yajl.recorder.maxRootValues = lineNumber + 1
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
            window.events.count = firstNewEvent
            // A first line that only opens a container is a whole document of the wrong shape, not one bad line.
            let opensDocument =
                yajl.recorder.maxRootValues == 1 && yajl.recorder.depth == 1
                && window.bytes(in: start..<end).trimmed.count == 1
            guard skipsBrokenLines, fault.spoilsOnlyItsLine, !opensDocument else { throw syntaxError.asDecodingError }
            brokenLines[start] = syntaxError
            yajl.stop()
            yajl.recorder.top = yajl.recorder.root
            yajl.recorder.root.pointee.children = yajl.recorder.maxRootValues - 1
            yajl.recorder.bareRootEnd = -1
            yajl.recording(upTo: 1, into: window) {
                _ = yajl.recorder.recordBare(.brokenLine, offset: start, length: 0)
            }
        }
    }
}
