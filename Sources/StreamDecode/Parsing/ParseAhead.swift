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
        var failure: (any Error)?
    }

    /// What the second thread works with.
    private final class Worker {
        private(set) var parser: Parser
        private var window: Window
        private var hasStarted: Bool = false
        private var hasFailed: Bool = false

        init(parser: Parser, window: Window) {
            self.parser = parser
            self.window = window
        }

        func parse(_ batch: Batch) {
            guard !hasFailed else { return }
            do {
                if !hasStarted { try moveToOwnHeap() }
                try window.reserve(textBytes: batch.text.count, eventCount: 0)
                window.text.append(batch.text.bytes)
                try parser.parse(window, isFinal: batch.isFinal)
            } catch {
                batch.failure = error
            }
            batch.pendingOffset = parser.pendingOffset
            window.handOverEvents(to: &batch.events, discardingTextBefore: parser.pendingOffset)
            (hasStarted, hasFailed) = (true, batch.failure != nil)
        }

        /// The originals share cache lines with whatever the caller allocates next, which can make two threads slower
        /// than one.
        private func moveToOwnHeap() throws {
            window = try window.copy(events: 0..<0, text: window.origin.offset..<window.endOffset)
            parser = Parser(continuing: parser)
        }
    }

    private static let batchesInFlight: Int = 4

    private let input: any ByteInput
    private let chunkBytes: Int
    private let worker: Worker
    private let queue: WorkQueue<Batch>
    private var spareBatches: [Batch] = []
    private var batchInUse: Batch?
    private var hasReadAll: Bool = false

    /// Takes `parser` over from the end of `window`. Returns nil if no thread can be started.
    init?(input: any ByteInput, parser: Parser, after window: Window, chunkBytes: Int) throws {
        let eventCount = window.events.count
        let pending = try window.copy(events: eventCount..<eventCount, text: parser.pendingOffset..<window.endOffset)
        self.input = input
        self.chunkBytes = chunkBytes
        self.worker = Worker(parser: parser, window: pending)
        self.queue = WorkQueue(workers: [worker.parse])
        guard queue.hasThreads else { return nil }
    }

    /// The parser for the caller to go on with, if every batch has been taken.
    var idleParser: Parser? { queue.count == 0 ? worker.parser : nil }

    /// The next parsed chunk, valid until the next call, or nil if no input has arrived.
    func nextBatch(waiting: Bool, readingAhead: Bool) -> Batch? {
        if let batchInUse { spareBatches.append(batchInUse) }
        while readingAhead, !hasReadAll, queue.count < Self.batchesInFlight,
            submitChunk(waiting: waiting && queue.count == 0)
        {}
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
}
