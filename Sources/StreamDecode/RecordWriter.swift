/// Writes `Encodable` records one at a time, so that reading, filtering and writing runs in flat memory.
///
/// Call ``finish()`` after the last record. A file appears under its name only then: a writer that fails, or is dropped
/// before that, leaves an existing file as it was, unless it is appending.
public final class RecordWriter {
    /// How the records are laid out.
    @nonexhaustive public enum Format: Hashable, Sendable {
        /// One JSON array.
        case array
        /// JSON Lines: one record on each line.
        case lines
    }

    private static let bufferBytes: Int = 64 << 10

    private let text: RecordText
    /// The error that every call throws, once the writer has failed or finished.
    private var output: Result<any ByteOutput, any Error>
    /// An output stream may be a subclass that calls back.
    private var calls: CallGuard = CallGuard()
    /// The number of records that were appended.
    public private(set) var count: Int = 0

    /// Creates a writer. In `.lines` the records are never indented, whatever the encoder says.
    public init(to destination: JSONDestination, format: Format = .array, encoder: StreamEncoder = StreamEncoder())
        throws
    {
        let output = try destination.open(format)
        self.output = .success(output)
        self.text = RecordText(
            format: format, rules: encoder.rules, isFirst: ((output as? AppendingOutput)?.length ?? 0) == 0)
    }

    /// Adds a record. One that the encoder refuses is not written at all, and the writer can go on.
    ///
    /// A ``RawJSON`` is written byte for byte, except that in `.lines` its line breaks become spaces. If it has comments,
    /// trailing commas or JSON5 it is written as plain JSON, without white space.
    public func append(_ record: some Encodable) throws {
        try checkOpen()
        // The record's own `encode(to:)` may have finished the writer, so that is checked again.
        try text.append(record, if: checkOpen)
        count += 1
        if text.bytes.count >= Self.bufferBytes { try writeBuffer() }
    }

    /// Sends the buffered records on now, for a reader at the other end of a pipe.
    public func flush() throws {
        try writeBuffer()
        try using { try $0.flush() }
    }

    /// Makes the records so far durable, and returns the file's length, from which
    /// ``JSONDestination/appending(to:at:)`` can go on. It throws for any other destination.
    public func checkpoint() throws -> Int {
        try calls.checkIdle()
        guard let file = try output.get() as? AppendingOutput else {
            throw JSONIOError(.unwritable, "checkpoint() needs the destination .appending(to:at:).")
        }
        try writeBuffer()
        try using { try $0.commit() }
        return file.length
    }

    /// Completes the output, and gives a file its name.
    public func finish() throws {
        try calls.checkIdle()
        try text.finish()
        try writeBuffer()
        try using { try $0.commit() }
        output = .failure(JSONIOError(.finished, "The writer was used after finish()."))
    }

    private func checkOpen() throws {
        try calls.checkIdle()
        if case .failure(let error) = output { throw error }
    }

    private func writeBuffer() throws {
        try using { try $0.write(text.bytes) }
        text.removeAll()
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
