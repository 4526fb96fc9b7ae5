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
