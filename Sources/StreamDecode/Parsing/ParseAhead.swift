/// Runs the parser on a second thread, a few chunks ahead of the caller.
///
/// The caller's thread does all the reading, and reads ahead only what has already arrived. So the second thread runs
/// no user code and never waits for input, and a pipe's records are not held up.
final class ParseAhead {
    /// A chunk of text on its way to the parser, and its events on their way back.
    final class Batch {
        var text: PaddedText = PaddedText(capacity: 0)
        var events: GrowingBuffer<Event> = GrowingBuffer(capacity: 0)
        var isFinal: Bool = false
        var pendingOffset: Int = 0
        var brokenLines: Parser.BrokenLines = [:]
        var failure: (any Error)?
    }

    private static let batchesInFlight: Int = 4

    private let input: any ByteInput
    private let chunkBytes: Int
    private let queue: WorkQueue<Batch>
    private var spareBatches: [Batch] = []
    private var batchInUse: Batch?
    private var hasReadAll: Bool = false

    /// Takes `parser` over from the end of `window`. Returns nil if no thread can be started.
    init?(input: any ByteInput, parser: Parser, after window: Window, chunkBytes: Int) throws {
        let eventCount = window.events.count
        var state = (
            parser: parser,
            window: try window.copy(events: eventCount..<eventCount, text: parser.pendingOffset..<window.endOffset)
        )
        var (hasStarted, hasFailed) = (false, false)
        let work = { (batch: Batch) in
            guard !hasFailed else { return }
            // Copies made by the second thread come from its own heap. The originals share cache lines with whatever
            // the caller allocates next, which can make two threads slower than one.
            if !hasStarted,
                let own = try? state.window.copy(
                    events: 0..<0, text: state.window.origin.offset..<state.window.endOffset)
            {
                state = (Parser(continuing: parser), own)
            }
            Self.parse(batch, with: state.parser, in: state.window)
            (hasStarted, hasFailed) = (true, batch.failure != nil)
        }
        self.input = input
        self.chunkBytes = chunkBytes
        self.queue = WorkQueue(workers: [work])
        guard queue.hasThreads else { return nil }
    }

    /// The next parsed chunk, valid until the next call, or nil if no input has arrived.
    func nextBatch(waiting: Bool) -> Batch? {
        if let batchInUse { spareBatches.append(batchInUse) }
        while !hasReadAll, queue.count < Self.batchesInFlight, submitChunk(waiting: waiting && queue.count == 0) {}
        batchInUse = queue.takeNext()
        return batchInUse
    }

    private func submitChunk(waiting: Bool) -> Bool {
        let batch = spareBatches.popLast() ?? Batch()
        batch.text.removeFirst(batch.text.count)
        do {
            guard let count = try input.read(upTo: chunkBytes, into: &batch.text, waiting: waiting) else {
                spareBatches.append(batch)
                return false
            }
            batch.isFinal = count == 0 || input.isExhausted
        } catch {
            // It takes its turn, after the records that came before it.
            batch.failure = error
        }
        hasReadAll = batch.isFinal || batch.failure != nil
        queue.submit(batch)
        return true
    }

    private static func parse(_ batch: Batch, with parser: Parser, in window: Window) {
        do {
            try window.reserve(textBytes: batch.text.count, eventCount: 0)
            window.text.append(batch.text.bytes)
            try parser.parse(window, isFinal: batch.isFinal)
        } catch {
            batch.failure = error
        }
        batch.pendingOffset = parser.pendingOffset
        batch.brokenLines = parser.brokenLines
        parser.brokenLines = [:]
        window.handOverEvents(to: &batch.events, discardingTextBefore: parser.pendingOffset)
    }
}
