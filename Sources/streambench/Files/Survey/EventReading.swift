import Foundation
import StreamDecode

/// One way through the events of a user's files, or of a branch of them.
struct EventReading {
    var decoder: StreamDecoder
    var path: JSONPath = .root
    /// Without one it takes any number of values. Line by line, a lenient decoder can pass over broken ones.
    var framing: RecordCall.Framing?
    /// How much text to read from the first event on, if not all. Where a few long strings fill that, it reads more.
    var sampleBytes: Int?
    /// How many values at a path to read, if not all. The containers around the last are then closed.
    var limit: (records: JSONPath, count: Int)?
    /// For each file that it has begun.
    private(set) var topLevelValues: [Int] = []
    private(set) var hasReachedLimit: Bool = false

    /// Calls `body` with each event and its offset. That counts on from file to file, and in lines it is an estimate.
    mutating func read(_ files: [() throws -> JSONSource], _ body: (JSONEvent, Int) -> Void) throws {
        var (start, lastOffset, eventCount, recordCount) = (Int?.none, 0, 0, 0)
        var ends: [JSONEvent] = []
        (topLevelValues, hasReachedLimit) = ([], false)
        for open in files where !hasReachedLimit {
            var (branch, records, base) = (Branch(path), limit.map { Branch($0.records) }, lastOffset)
            defer { topLevelValues.append(branch.topLevelValues) }
            try forEachEvent(in: open()) { [sampleBytes, limit] event, offset in
                lastOffset = base + offset
                if records?.contains(event) == true, records?.isInsideMatch == false { recordCount += 1 }
                guard branch.contains(event) else { return true }
                (start, eventCount) = (start ?? lastOffset, eventCount + 1)
                body(event, lastOffset)
                if event.depthChange > 0 { ends.append(event == .startArray ? .endArray : .endObject) }
                if event.depthChange < 0 { ends.removeLast() }
                if let sampleBytes, let start, lastOffset - start >= sampleBytes * (eventCount < 10_000 ? 64 : 1) {
                    return false
                }
                return recordCount != limit?.count
            }
            hasReachedLimit = recordCount == limit?.count
        }
        if hasReachedLimit { for end in ends.reversed() { body(end, lastOffset) } }
    }

    /// It stops once `body` returns false.
    private func forEachEvent(in source: JSONSource, _ body: (JSONEvent, Int) -> Bool) throws {
        var (inner, passedBytes) = (decoder, 0)
        func read(_ source: JSONSource, isOneValue: Bool) throws -> Bool {
            let events = try inner.events(from: source, allowingMultipleValues: !isOneValue)
            while let event = try events.next() {
                guard body(event, passedBytes + events.byteOffset) else { return false }
            }
            return true
        }
        func read(piece: Data) throws -> Bool {
            inner.onProgress = nil
            defer { passedBytes += piece.count + 1 }
            return try read(.data(piece), isOneValue: true)
        }
        switch framing {
        case .events: try EventData.forEach(in: source, decoder: decoder, read(piece:))
        case .lines:
            let lines = try decoder.lines(RawJSON.self, from: source)
            while let line = try lines.next(), try read(piece: line.data) {}
        default: _ = try read(source, isOneValue: framing == .document)
        }
    }
}
