/// A record that is so large that it may yet pass the limit.
///
/// Its events take several times the memory of its text. So only the text stays in the window until the record ends,
/// and is then parsed again. Refusing a record costs little more than the limit.
struct OversizedRecord {
    /// Where the text that must stay starts.
    let start: Int
    private let key: Event?
    private let valueOffset: Int
    private let rootBraces: RootBraces
    private let firstEventNumber: Int
    private let tooLarge: DecodingError
    /// How many of its containers are open.
    private var depth: Int = 0

    /// Takes the record that `window` starts with, and drops its events.
    init(atStartOf window: Window, tooLarge: DecodingError) {
        self.start = window[0].tokenStart
        self.key = window[0].kind == .key ? window[0] : nil
        self.valueOffset = window[key == nil ? 0 : 1].offset
        self.rootBraces = key == nil && window[0].isLoose ? .optional : .required
        self.firstEventNumber = window.firstEventNumber
        self.tooLarge = tooLarge
        _ = end(in: window)
        window.removeAllEvents(restartingAt: firstEventNumber + window.events.count)
    }

    /// Looks at the events that are new. Once the record has ended, it leaves the window as if none had been dropped.
    ///
    /// - Returns: Whether the record has ended.
    mutating func absorb(_ window: Window, parsedUpTo offset: Int, options: ReadingOptions) throws -> Bool {
        let end = end(in: window)
        let endOffset = end.map { window[$0 - 1].tokenEnd } ?? offset
        guard let end, endOffset - valueOffset <= options.limits.maxRecordBytes else {
            window.discard(eventCount: window.events.count, textBefore: start)
            if endOffset - valueOffset > options.limits.maxRecordBytes { throw tooLarge }
            return false
        }
        var later = GrowingBuffer<Event>(capacity: 0)
        later.append(contentsOf: window.events.elements.slice(end..<window.events.count))
        let eventCount = window.firstEventNumber + window.events.count - firstEventNumber
        window.removeAllEvents(restartingAt: firstEventNumber)
        do {
            try window.reserve(textBytes: 0, eventCount: eventCount + Parser.maxSliceBytes + 1)
            if let key { window.events.append(key) }
            try Parser(
                framing: .document, offset: valueOffset, start: ParserStart(rootBraces: rootBraces), options: options
            ).parseAgain(window, upTo: endOffset)
        } catch {
            window.removeAllEvents(restartingAt: firstEventNumber)
            throw error
        }
        window.events.append(contentsOf: later.elements)
        return true
    }

    /// The index after the record's last event, if that is in the window.
    private mutating func end(in window: Window) -> Int? {
        var index = 0
        while index < window.events.count {
            let event = window[index]
            depth += event.kind.isEnd ? -1 : event.isUnclosed ? 1 : 0
            if event.kind.isEnd, depth == 0 { return index + 1 }
            index = window.view.index(passing: index)
        }
        return nil
    }
}
