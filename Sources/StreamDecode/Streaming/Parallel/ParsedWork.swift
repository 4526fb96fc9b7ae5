/// Parses on the caller's thread, and gives each window away as it stands.
final class ParsedWork: WorkSource {
    private let source: RunSource
    private let totalBytes: Int?
    private var hasFailed: Bool = false

    init(_ source: RunSource, totalBytes: Int?) {
        self.source = source
        self.totalBytes = totalBytes
    }

    var knownBytes: Int { max(totalBytes ?? 0, source.reader.passedOffset) }

    func next(waiting: Bool, spare: inout Window?) throws -> WorkUnit? {
        for reader in source.selector.readers.all { reader.waitsForInput = waiting }
        guard !hasFailed, let first = try source.next() else { return nil }
        // Under a wildcard a window has many runs. They go together, since working out a position changes a window.
        var contents = WorkUnit.Contents(runs: [first])
        let readers = source.selector.readers.all
        for reader in readers { reader.staysInWindow = true }
        source.takeAvailable(into: &contents)
        for reader in readers { reader.staysInWindow = false }
        let reader = source.reader
        if contents.failure == nil, contents.runs.last?.run.window === reader.window {
            do { try reader.leaveWindow(for: spare.take()) } catch { contents.failure = error }
        }
        hasFailed = contents.failure != nil
        return WorkUnit { [contents] in contents }
    }
}
