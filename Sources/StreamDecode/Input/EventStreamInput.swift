/// Server-sent events as JSON values, so that every kind of stream can hand them over.
final class EventStreamInput: ByteInput {
    private let source: TextInput
    private let lastData: String?
    private let maxBytes: Int
    let ids: EventIDs = EventIDs()
    /// Nil until the first bytes have shown whether there is a byte order mark.
    private var framing: EventFraming?
    private var markBytes: Int = 0
    private var output: [UInt8] = []
    private var offset: Int = 0
    /// How the events ended, to be passed on after those before.
    private var end: Result<Void, any Error>?

    init(_ source: TextInput, until lastData: String?, limits: DecodingLimits) {
        (self.source, self.lastData, self.maxBytes) = (source, lastData, limits.maxRecordBytes)
    }

    var faultAfterEnd: JSONIOError? { source.faultAfterEnd }

    func read(into buffer: WritableBytes, waiting: Bool) throws -> Int? {
        while offset == output.count {
            if try end?.get() != nil { return 0 }
            guard let count = try source.read(into: buffer, waiting: waiting) else { return nil }
            (output, offset) = ([], 0)
            do { try frame(buffer.written(count)) } catch { end = .failure(error) }
        }
        let count = output.withBytes { buffer.fill(from: $0, at: offset) }
        offset += count
        return count
    }

    private func frame(_ text: Bytes) throws {
        if framing == nil {
            markBytes = source.firstColumnOffset
            framing = EventFraming(until: lastData, ids: ids, maxBytes: maxBytes, startingAt: markBytes)
        }
        let skipped = min(markBytes, text.count)
        markBytes -= skipped
        try text.isEmpty ? framing?.finish() : framing?.read(text.slice(skipped..<text.count), into: &output)
        if text.isEmpty || framing?.hasEnded == true { end = .success(()) }
    }
}

extension ReadingOptions {
    /// For what an `EventStreamInput` writes, which has met the limits already.
    func forEvents(with ids: EventIDs) -> ReadingOptions {
        var limits = DecodingLimits()
        (limits.maxTokenBytes, limits.maxRecordBytes) = (.max, .max)
        return ReadingOptions(
            parser: parser, syntax: .controlCharacters, limits: limits.clamped, eventIDs: ids, isUsersText: false,
            tuning: tuning)
    }
}

/// The ids of the server-sent events that have been framed and not yet handed over.
///
/// One id holds for all the events until the next, and may be long. So their text has only a number for it, and they share
/// one string.
final class EventIDs: Sendable {
    private let waiting: Locked<(last: Int, ids: [Int: String])> = Locked((0, [:]))

    /// Returns a number above 0 for one event.
    func add(_ id: String) -> Int {
        waiting.withLock {
            $0.last += 1
            $0.ids[$0.last] = id
            return $0.last
        }
    }

    func take(_ number: Int) -> String? {
        waiting.withLock { $0.ids.removeValue(forKey: number) }
    }
}
