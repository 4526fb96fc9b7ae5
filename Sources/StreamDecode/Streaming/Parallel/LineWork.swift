/// Cuts JSON Lines into blocks of whole lines, which the threads parse themselves.
final class LineWork: WorkSource {
    private let input: TextInput
    private let blocks: LineBlocks
    /// The start of a line that has not ended yet. Nil once the input has.
    private var window: Window?
    private var bytesRead: Int = 0
    /// Whether the unfinished line may hold the end of a record, so that it must not be left to grow.
    private var hasOtherBreaks: Bool = false
    private var searchedOffset: Int = 0
    private var rest: ParsedWork?

    init(_ source: OpenedSource, options: ReadingOptions) {
        self.input = source.input
        self.blocks = LineBlocks(part: source.part, options: options)
        self.window = Window(origin: source.part?.start?.position ?? TextPosition())
    }

    var knownBytes: Int { rest?.knownBytes ?? input.totalBytes ?? bytesRead }

    func next(waiting: Bool, spare: inout Window?) throws -> WorkUnit? {
        guard let window = window.take() else { return try rest?.next(waiting: waiting, spare: &spare) }
        do {
            // The parser refuses a line that is too long, so that one goes to it unfinished.
            if let end = try readToLineBreak(in: window, waiting: waiting) {
                self.window = try window.splitOff(textFrom: end, into: spare.take())
            } else if hasOtherBreaks {
                rest = try blocks.rest(at: window.origin) {
                    input.unread(window.text.bytes)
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
        while !hasOtherBreaks, window.text.count <= blocks.options.limits.maxLineBytes {
            let oldEnd = window.endOffset
            guard
                let count = try input.read(upTo: blocks.blockBytes, into: &window.text, waiting: waiting)
            else {
                throw NeedsInput()
            }
            if oldEnd == 0 { window.startFirstLine(at: input.firstColumnOffset) }
            bytesRead += count
            guard count > 0 else { return nil }
            if let index = window.bytes(in: oldEnd..<window.endOffset).lastIndex(of: 0x0A) { return oldEnd + index + 1 }
            noteOtherBreaks(in: window)
        }
        noteOtherBreaks(in: window)
        return nil
    }

    private func noteOtherBreaks(in window: Window) {
        // One byte again, since the first is allowed to be a record separator.
        let unseen = window.bytes(in: max(searchedOffset - 1, window.origin.offset)..<window.endOffset)
        hasOtherBreaks = hasOtherBreaks || LineBreaks.mayOccur(in: unseen)
        searchedOffset = window.endOffset
    }
}
