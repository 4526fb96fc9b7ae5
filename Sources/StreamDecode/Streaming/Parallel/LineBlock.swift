/// Whole lines that one thread parses.
///
/// Paths and errors need to know how many lines and records come before it. Counting those on the caller's thread would
/// hold all others up, so each block tells the next once it is parsed. That is long before its models are built.
final class LineBlock {
    struct Start {
        var line: Int = 1
        var records: Int = 0
    }

    let end: Promise<Start> = Promise()
    private let start: Promise<Start>
    private let options: ReadingOptions
    private var window: Window

    init(_ window: Window, start: Promise<Start>, options: ReadingOptions) {
        self.window = window
        self.start = start
        self.options = options
    }

    func parse() -> Share.Contents {
        let known = start.valueIfKept
        // Only the very first record has a rule of its own.
        let assumed = known ?? Start(records: 1)
        var contents = parse(from: assumed)
        let lineBreaks = window.text.bytes.count(of: 0x0A)
        let actual = known ?? start.wait()
        let count = contents.runs.reduce(0) { $0 + $1.run.count }
        end.keep(with: Start(line: actual.line + lineBreaks, records: actual.records + count))
        guard known == nil else { return contents }
        // An error has its place written into it.
        guard contents.failure == nil, contents.runs.allSatisfy(\.run.brokenLines.isEmpty) else {
            contents = Share.Contents()
            return parse(from: actual)
        }
        window.setFirstLine(actual.line)
        for index in contents.runs.indices { contents.runs[index].run.firstOrdinal += actual.records - assumed.records }
        return contents
    }

    /// For a block whose last line could not be read.
    func outOfMemory() -> Share.Contents {
        window.setFirstLine(start.wait().line)
        return Share.Contents(failure: window.outOfMemoryError)
    }

    private func parse(from start: Start) -> Share.Contents {
        window.setFirstLine(start.line)
        window.events.setCount(0)
        let source = RunSource(lines: EventReader(lines: window, afterRecords: start.records, options: options))
        var contents = Share.Contents()
        source.takeAvailable(into: &contents)
        return contents
    }
}
