/// Cuts JSON Lines into blocks of whole lines, which the threads parse themselves.
final class LineWork: WorkSource {
    private let input: TextInput
    private let blocks: LineBlocks
    /// The start of a line that has not ended yet. Nil once the input has.
    private var window: Window?
    private var bytesRead: Int = 0
    /// Whether the unfinished line may hold the end of a record, so that it must not be left to grow.
    private var hasOtherBreaks: Bool = false
    /// What a read has thrown, which must wait for the records in the unfinished line.
    private var readFailure: (any Error)?
    private var searchedOffset: Int = 0
    private var rest: ParsedWork?

    init(_ source: OpenedSource, options: ReadingOptions) {
        self.input = source.input
        self.blocks = LineBlocks(part: source.part, options: options)
        self.window = Window(origin: source.part?.start?.position ?? TextPosition())
    }

    var knownBytes: Int { rest?.knownBytes ?? input.totalBytes ?? bytesRead }

    func next(waiting: Bool, spare: inout Window?) throws -> WorkUnit? {
        guard let window = window.take() else {
            if let rest { return try rest.next(waiting: waiting, spare: &spare) }
            return try input.faultAfterEnd.map { throw $0 }
        }
        do {
            // The parser refuses a line that is too long, so that one goes to it unfinished.
            if let end = try readToLineBreak(in: window, waiting: waiting) {
                self.window = try window.splitOff(textFrom: end, into: spare.take())
            } else if hasOtherBreaks {
                rest = try blocks.rest(at: window.origin) {
                    input.unread(window.text.bytes, then: readFailure)
                    return input
                }
            }
        } catch is OutOfMemory {
            return blocks.failedUnit(of: window)
        } catch {
            self.window = window
            throw error
        }
        guard let rest else { return blocks.unit(of: window, isLast: self.window == nil) }
        return try rest.next(waiting: waiting, spare: &spare)
    }

    /// Returns the offset after the last line break, or nil if the window holds all that is to be read.
    private func readToLineBreak(in window: Window, waiting: Bool) throws -> Int? {
        // A carriage return at the very end is most likely the first half of a line break.
        noteOtherBreaks(in: window, before: window.endOffset - 1)
        while !hasOtherBreaks, window.text.count <= blocks.options.limits.maxLineBytes {
            let oldEnd = window.endOffset
            guard let count = try read(into: window, waiting: waiting) else { break }
            if oldEnd == 0 { window.startFirstLine(at: input.firstColumnOffset) }
            bytesRead += count
            guard count > 0 else { return nil }
            if let index = window.bytes(in: oldEnd..<window.endOffset).lastIndex(of: 0x0A) { return oldEnd + index + 1 }
            noteOtherBreaks(in: window, before: window.endOffset)
        }
        noteOtherBreaks(in: window, before: window.endOffset)
        return nil
    }

    /// Returns nil if the read has failed and the unfinished line may hold records.
    private func read(into window: Window, waiting: Bool) throws -> Int? {
        do {
            guard let count = try input.read(upTo: blocks.blockBytes, into: &window.text, waiting: waiting) else {
                throw NeedsInput()
            }
            return count
        } catch  where !(error is NeedsInput || error is OutOfMemory) {
            noteOtherBreaks(in: window, before: window.endOffset)
            guard hasOtherBreaks else { throw error }
            readFailure = error
            return nil
        }
    }

    private func noteOtherBreaks(in window: Window, before end: Int) {
        // One byte again, since the first is allowed to be a record separator.
        let start = max(searchedOffset - 1, window.origin.offset)
        guard start < end else { return }
        hasOtherBreaks = hasOtherBreaks || LineBreaks.mayOccur(in: window.bytes(in: start..<end))
        searchedOffset = end
    }
}

/// Parses the blocks of whole lines of one input, each on the thread that decodes it.
///
/// Paths and errors need to know how many lines and records come before a block. Counting those on the caller's thread
/// would hold all others up, so each block tells the next once it is parsed. That is long before its models are built.
final class LineBlocks {
    private struct Start {
        var line: Int
        var history: LineHistory
    }

    let options: ReadingOptions
    private let starts: Relay<Start>
    private let isWholeInput: Bool
    /// Only the caller's thread uses it.
    private var count: Int = 0

    init(part: FilePart?, options: ReadingOptions) {
        self.starts = Relay(
            Start(line: part?.start?.line ?? 1, history: part.map(ParserStart.init)?.history ?? LineHistory()))
        self.isWholeInput = part == nil
        self.options = options
    }

    /// About how long a block is. Fewer blocks leave the caller less to hand over.
    var blockBytes: Int { options.tuning.chunkBytes * 2 }

    /// The next block.
    func unit(of window: Window, isLast: Bool) -> WorkUnit {
        defer { count += 1 }
        return WorkUnit { [self, count] in parse(window, turn: count, isLast: isLast) }
    }

    /// Like `unit`, for one that there was no memory for.
    func failedUnit(of window: Window) -> WorkUnit {
        defer { count += 1 }
        return WorkUnit { [starts, count] in
            window.setFirstLine(starts.take(turn: count) { _ in }.line)
            return WorkUnit.Contents(failure: window.outOfMemoryError)
        }
    }

    /// The rest of the input, parsed on the caller's thread. Only a parser can tell which carriage returns end records.
    ///
    /// It throws `NeedsInput` until the blocks before have been parsed.
    func rest(at origin: TextPosition, from input: () -> TextInput) throws -> ParsedWork {
        guard let start = starts.value(ifReadyFor: count) else { throw NeedsInput() }
        let (origin, input) = (
            TextPosition(offset: origin.offset, line: start.line, lineStart: origin.lineStart), input()
        )
        let reader = EventReader(
            input: input, framing: .lines, origin: origin,
            start: ParserStart(history: start.history, judgesWholeInput: isWholeInput),
            firstChunkBytes: options.tuning.chunkBytes, options: options)
        return ParsedWork(RunSource(lines: reader), totalBytes: input.totalBytes)
    }

    private func parse(_ window: Window, turn: Int, isLast: Bool) -> WorkUnit.Contents {
        // Only the very first record has a rule of its own, and the lines before the first that is JSON. No line
        // has the number 0.
        var assumed = starts.value(ifReadyFor: turn) ?? Start(line: 0, history: LineHistory(records: 1, hasValue: true))
        var (contents, history) = parse(window, from: assumed, isLast: isLast)
        let lineBreaks = window.text.bytes.count(of: 0x0A)
        let actual = starts.take(turn: turn) { start in
            if assumed.history.hasValue != start.history.hasValue {
                assumed = start
                (contents, history) = parse(window, from: start, isLast: isLast)
            }
            history.records += start.history.records - assumed.history.records
            start = Start(line: start.line + lineBreaks, history: history)
        }
        guard assumed.line != actual.line else { return contents }
        // An error has its place written into it.
        guard contents.failure == nil else { return parse(window, from: actual, isLast: isLast).contents }
        window.setFirstLine(actual.line)
        for index in contents.runs.indices {
            contents.runs[index].run.firstOrdinal += actual.history.records - assumed.history.records
        }
        return contents
    }

    private func parse(_ window: Window, from start: Start, isLast: Bool) -> (contents: WorkUnit.Contents, LineHistory)
    {
        window.setFirstLine(start.line)
        window.events.setCount(0)
        var (contents, history) = (WorkUnit.Contents(), start.history)
        RunSource(
            lines: EventReader(lines: window, history: &history, endsInput: isLast && isWholeInput, options: options)
        )
        .takeAvailable(into: &contents)
        return (contents, history)
    }
}
