import Foundation

/// Writes `Encodable` records one at a time, so that reading, filtering and writing runs in flat memory.
///
/// Call ``finish()`` after the last record. A file appears under its name only then: a writer that fails, or is dropped
/// before that, leaves an existing file as it was.
public final class RecordWriter {
    /// How the records are laid out.
    @nonexhaustive public enum Format: Hashable, Sendable {
        /// One JSON array.
        case array
        /// JSON Lines: one record on each line.
        case lines
    }

    private static let bufferBytes: Int = 64 << 10

    private let format: Format
    private let encoder: JSONEncoder
    /// The error that every call throws, once the writer has failed or finished.
    private var output: Result<any ByteOutput, any Error>
    private var buffer: [UInt8] = []
    /// An output stream may be a subclass that calls back.
    private var calls: CallGuard = CallGuard(errorKind: .unwritable)
    /// The number of records that were appended.
    public private(set) var count: Int = 0

    /// Creates a writer. Each record goes through `encoder`, whose default dates count seconds from 2001.
    public init(to destination: JSONDestination, format: Format = .array, encoder: JSONEncoder = JSONEncoder()) throws {
        self.output = .success(try destination.open())
        self.format = format
        self.encoder = encoder
    }

    /// Adds a record. One that the encoder refuses is not written at all, and the writer can go on.
    public func append(_ record: some Encodable) throws {
        try calls.checkIdle()
        _ = try output.get()
        let json = try encoder.encode(record)
        // The record's own `encode(to:)` may have finished the writer.
        _ = try output.get()
        if format == .array {
            buffer += (count == 0 ? "[\n" : ",\n").utf8
            json.withBytes { buffer += $0 }
        } else {
            // A raw line break can only be the white space of a pretty-printing encoder.
            json.withBytes {
                buffer += encoder.outputFormatting.contains(.prettyPrinted) ? $0.filter { $0 != 0x0A } : Array($0)
            }
            buffer.append(0x0A)
        }
        count += 1
        if buffer.count >= Self.bufferBytes { try flush() }
    }

    /// Sends the buffered records on now, for a reader at the other end of a pipe.
    public func flush() throws {
        try using { [buffer] output in try buffer.withBytes(output.write) }
        buffer.removeAll(keepingCapacity: true)
    }

    /// Completes the output, and gives a file its name.
    public func finish() throws {
        try calls.checkIdle()
        if format == .array { buffer += (count == 0 ? "[]\n" : "\n]\n").utf8 }
        try flush()
        try using { try $0.commit() }
        output = .failure(JSONIOError(.finished, "The writer was used after finish()."))
    }

    private func using(_ body: (any ByteOutput) throws -> Void) throws {
        try calls.enter()
        defer { calls.leave() }
        do {
            try body(try output.get())
        } catch {
            output = .failure(error)
            throw error
        }
    }
}
