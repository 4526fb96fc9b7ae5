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
