/// Cuts a stream into work units that any thread can decode. It runs on the caller's thread, so it does as little as it can.
protocol WorkSource: AnyObject {
    /// The size of the input, or else how much of it has been read.
    var knownBytes: Int { get }

    /// The next unit, or nil at the end. It throws `NeedsInput` if there is none yet and it is not `waiting`.
    ///
    /// - Parameter spare: A window that nobody uses any more, for the source to take if it needs one.
    func next(waiting: Bool, spare: inout Window?) throws -> WorkUnit?
}

/// A chunk or two of records, in a window that no other thread touches.
struct WorkUnit {
    struct Contents {
        var runs: [SelectedRecords] = []
        /// What ends the stream after them.
        var failure: (any Error)?
    }

    /// Called once, on the thread that decodes the records. Units must be started in order.
    let contents: () -> Contents
}

extension RunSource {
    /// The runs that follow, up to an error, the end, or the need for more input.
    func takeAvailable(into contents: inout WorkUnit.Contents) {
        do {
            while let records = try next() { contents.runs.append(records) }
        } catch is NeedsInput {
        } catch {
            contents.failure = error
        }
    }
}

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
