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

/// The text so far of a string that is still arriving. Each byte is unescaped once.
struct OpenString {
    /// The offset of its text in the document.
    let start: Int
    private(set) var text: String = ""
    private var passedOffset: Int
    /// After invalid Unicode it grows no more. The error comes once the string is whole.
    private var isSpoiled: Bool = false

    init(start: Int) {
        (self.start, self.passedOffset) = (start, start)
    }

    /// Adds the whole characters before `end`, which must not lie inside an escape.
    mutating func read(upTo end: Int, in window: Window, replacesInvalidUnicode: Bool) {
        let count = window.bytes(in: passedOffset..<end).lengthOfWholeCharacters
        guard count > 0, !isSpoiled else { return }
        let piece = window.token(of: Event(.string, offset: passedOffset, length: count, hasEscapes: true))
        guard let added = replacesInvalidUnicode ? piece.repairedString : piece.string else {
            isSpoiled = true
            return
        }
        text += added
        passedOffset += count
    }
}

extension Bytes {
    /// Without a cut UTF-8 sequence, or the first half of a surrogate pair, at the end.
    var lengthOfWholeCharacters: Int {
        if let lead = (Swift.max(count - 3, 0)..<count).last(where: { self[$0] & 0xC0 != 0x80 }),
            (~self[lead]).leadingZeroBitCount > count - lead
        {
            return lead
        }
        let escape = count - 6
        guard escape >= 0, self[escape + 1] == UInt8(ascii: "u"), self[escape + 2].hexDigitValue == 0xD,
            let third = self[escape + 3].hexDigitValue, 0x8...0xB ~= third
        else { return count }
        let backslashes = slice(0..<escape + 1).reversed().prefix { $0 == UInt8(ascii: "\\") }.count
        return backslashes.isMultiple(of: 2) ? count : escape
    }
}
