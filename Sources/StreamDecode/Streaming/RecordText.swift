#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Whole records, laid out as an array or as lines, that have not left yet.
final class RecordText {
    private let format: RecordWriter.Format
    private var rules: EncodingRules
    private var buffer: GrowingBuffer<UInt8> = GrowingBuffer()
    /// Whether no record has come yet, here or from a writer before this one.
    private var isFirst: Bool
    /// Kept from record to record, for its memory. It is taken while it runs, since a record may write another.
    private var session: EncodingSession?

    init(format: RecordWriter.Format, rules: EncodingRules, isFirst: Bool = true) {
        self.format = format
        self.isFirst = isFirst
        self.rules = rules
        self.rules.recordFormat = format
        if format == .lines { self.rules.formatting.remove(.prettyPrinted) }
    }

    var bytes: Bytes { buffer.bytes }

    /// Adds a record, unless it cannot be encoded or `check` throws after that.
    func append<Record: Encodable>(_ record: Record, if check: () throws -> Void = {}) throws {
        let session = self.session.take() ?? EncodingSession(rules)
        defer { self.session = session }
        try releasingTemporaries { try session.write(root: record) }
        try check()
        try append(text: session.tokens.buffer.bytes)
    }

    /// In `.lines` the line breaks of a `RawJSON` become spaces.
    private func append(text: Bytes) throws {
        do {
            try buffer.append(upTo: text.count + 2) { cursor in
                if format == .array { cursor.put(Bytes(isFirst ? "[\n" : ",\n")) }
                var start = 0
                while format == .lines, case let end = text.firstLineBreak(from: start), end < text.count {
                    cursor.put(text.slice(start..<end))
                    cursor.put(" ")
                    start = end + 1
                }
                cursor.put(text.slice(start..<text.count))
                if format == .lines { cursor.put("\n") }
            }
        } catch {
            throw JSONIOError(.outOfMemory, "There is not enough memory to write a record of \(text.count) bytes.")
        }
        isFirst = false
    }

    /// Adds what comes after the last record.
    func finish() throws {
        if format == .array { try buffer.append(upTo: 3) { $0.put(Bytes(isFirst ? "[]\n" : "\n]\n")) } }
    }

    func removeAll() {
        buffer.setCount(0)
    }
}
