/// A document that is still arriving. Each byte is parsed once, into one window.
final class GrowingDocument {
    /// The document as if it ended here.
    struct View {
        let window: Window
        /// The indices of the containers that are closed only in this view, outermost first.
        let openContainers: [Int]
        /// The text of the event of kind `openString`, if there is one.
        let openText: String?
    }

    private let supply: EventSupply
    private let options: ReadingOptions
    private(set) var window: Window = Window(origin: TextPosition())
    private var openString: OpenString?
    private var failure: (any Error)?

    init(input: TextInput, options: ReadingOptions) {
        self.options = options
        self.supply = EventSupply(
            input: input, framing: .document, offset: 0, start: ParserStart(rootBraces: options.rootBraces),
            firstChunkBytes: 512, options: options)
    }

    var hasEnded: Bool { supply.hasEnded }
    var openPath: JSONPath? { supply.parser.openPath(in: window) }

    /// A number that grows whenever a view would show more.
    var revision: Int {
        guard let range = openStringRange else {
            return window.events.elements.last { $0.kind != .key }.map { $0.tokenEnd + 1 } ?? 0
        }
        return range.lowerBound + window.bytes(in: range).lengthOfWholeCharacters + 1
    }

    private var openStringRange: Range<Int>? {
        let parser = supply.parser
        return parser.scanner.openString(in: window, nesting: parser.nesting)
    }

    /// Parses all that has arrived. After an error it throws that again.
    func readAvailable() throws {
        if let failure { throw failure }
        do {
            try ownWindow()
            while !hasEnded, try supply.fill(window, waiting: true) { try checkSize() }
        } catch {
            failure = error is OutOfMemory ? window.outOfMemoryError : error
            try readAvailable()
        }
    }

    /// Returns nil if no value has begun.
    func withView<Result>(_ body: (View) throws -> Result?) throws -> Result? {
        try ownWindow()
        let (parser, text) = (supply.parser, readOpenString())
        let frames = (0..<parser.nesting.depth).map { parser.nesting[$0 + 1] }
        guard text != nil || !frames.isEmpty || window.events.count > 0 && !window[0].isUnclosed else { return nil }
        try window.reserve(textBytes: 0, eventCount: frames.count + 1)

        let openings = frames.map { window[$0.openingEvent] }
        let loneKey = text == nil && frames.last?.isAfterKey == true ? window[window.events.count - 1] : nil
        let keptCount = window.events.count - (loneKey == nil ? 0 : 1)
        window.events.setCount(keptCount)
        if text != nil { window.events.append(Event(.openString, offset: parser.pendingOffset, length: 0)) }
        for (depth, frame) in frames.enumerated().reversed() {
            close(frame, addingChild: text != nil && depth == frames.count - 1)
        }
        let result = Swift.Result {
            try body(View(window: window, openContainers: frames.map(\.openingEvent), openText: text))
        }

        do { try ownWindow() } catch {
            failure = error
            throw error
        }
        window.events.setCount(keptCount)
        if let loneKey { window.events.append(loneKey) }
        for (frame, opening) in zip(frames, openings) { window.events[frame.openingEvent] = opening }
        return try result.get()
    }

    private func close(_ frame: Nesting.Frame, addingChild: Bool) {
        let children = frame.children + (addingChild ? 1 : 0)
        var end = Event(
            frame.isObject ? .objectEnd : .arrayEnd, offset: window.endOffset,
            length: frame.isObject ? children / 2 : children, span: window.events.count - frame.openingEvent + 1,
            hasUnusualKey: frame.hasUnusualKey)
        end.isLoose = true
        window.events[frame.openingEvent].close(with: end)
        window.events.append(end)
    }

    private func readOpenString() -> String? {
        guard let range = openStringRange else {
            openString = nil
            return nil
        }
        if openString?.start != range.lowerBound { openString = OpenString(start: range.lowerBound) }
        openString?.read(upTo: range.upperBound, in: window, replacesInvalidUnicode: options.replacesInvalidUnicode)
        return openString?.text
    }

    private func checkSize() throws {
        let limit = options.limits.maxRecordBytes
        // An event takes more room than the `[]` that it stands for. The first megabyte of them is free.
        let eventBytes = max(window.events.count * MemoryLayout<Event>.stride - 1 << 20, 0)
        guard window.text.count + eventBytes > limit else { return }
        let fault = Fault.tooLargeToHold("the document", limit: limit)
        throw window.syntaxError(fault, at: min(limit, window.endOffset), path: .root).asDecodingError
    }

    /// Leaves the window to any decoder that a model has stored.
    private func ownWindow() throws {
        guard !isKnownUniquelyReferenced(&window) else { return }
        window = try window.copy(events: 0..<window.events.count, text: 0..<window.endOffset)
    }
}
