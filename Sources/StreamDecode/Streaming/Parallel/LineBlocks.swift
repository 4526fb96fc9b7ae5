/// Parses the blocks of whole lines of one input, each on the thread that decodes it.
///
/// Paths and errors need to know how many lines and records come before a block. Counting those on the caller's thread
/// would hold all others up, so each block tells the next once it is parsed. That is long before its models are built.
final class LineBlocks {
    private struct Start {
        var line: Int = 1
        var records: Int = 0
    }

    let options: ReadingOptions
    private let starts: Relay<Start> = Relay(Start())
    /// Only the caller's thread uses it.
    private var count: Int = 0

    init(options: ReadingOptions) {
        self.options = options
    }

    /// About how long a block is. Fewer blocks leave the caller less to hand over.
    var blockBytes: Int { options.tuning.chunkBytes * 2 }

    /// The next block.
    ///
    /// - Parameter fill: Completes the window's text, on the thread that parses it.
    func share(of window: Window, fill: @escaping () throws(OutOfMemory) -> Void = {}) -> Share {
        let turn = count
        count += 1
        return Share { [self] in
            guard (try? fill()) != nil else {
                window.setFirstLine(starts.take(turn: turn) { _ in }.line)
                return Share.Contents(failure: window.outOfMemoryError)
            }
            return parse(window, turn: turn)
        }
    }

    private func parse(_ window: Window, turn: Int) -> Share.Contents {
        let known = starts.value(ifReadyFor: turn)
        // Only the very first record has a rule of its own.
        let assumed = known ?? Start(records: 1)
        var contents = parse(window, from: assumed)
        let (lines, records) = (window.text.bytes.count(of: 0x0A), contents.runs.reduce(0) { $0 + $1.run.count })
        let actual = starts.take(turn: turn) { $0 = Start(line: $0.line + lines, records: $0.records + records) }
        guard known == nil else { return contents }
        // An error has its place written into it.
        guard contents.failure == nil, contents.runs.allSatisfy(\.run.brokenLines.isEmpty) else {
            return parse(window, from: actual)
        }
        window.setFirstLine(actual.line)
        for index in contents.runs.indices { contents.runs[index].run.firstOrdinal += actual.records - assumed.records }
        return contents
    }

    private func parse(_ window: Window, from start: Start) -> Share.Contents {
        window.setFirstLine(start.line)
        window.events.setCount(0)
        let source = RunSource(lines: EventReader(lines: window, afterRecords: start.records, options: options))
        var contents = Share.Contents()
        source.takeAvailable(into: &contents)
        return contents
    }
}
