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

    /// The same for one that there was no memory for.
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
