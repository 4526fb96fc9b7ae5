#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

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

    private let format: Format
    private let encoder: JSONEncoder
    /// The error that every call throws, once the writer has failed or finished.
    private var output: Result<any ByteOutput, any Error>
    private var buffer: PaddedText = PaddedText(capacity: 0)
    /// Whether the output has no record yet, of this writer or of one before it.
    private var isEmpty: Bool
    /// An output stream may be a subclass that calls back.
    private var calls: CallGuard = CallGuard(errorKind: .unwritable)
    /// The number of records that were appended.
    public private(set) var count: Int = 0

    /// Creates a writer. Each record goes through `encoder`, whose default dates count seconds from 2001.
    public init(to destination: JSONDestination, format: Format = .array, encoder: JSONEncoder = JSONEncoder()) throws {
        let output = try destination.open(format)
        self.output = .success(output)
        self.isEmpty = ((output as? AppendingOutput)?.length ?? 0) == 0
        self.format = format
        self.encoder = encoder
    }

    /// Adds a record. One that the encoder refuses is not written at all, and the writer can go on.
    ///
    /// A ``RawJSON`` is written byte for byte, except that in `.lines` its line breaks become spaces. If it has comments,
    /// trailing commas or JSON5 it is written as plain JSON, without white space.
    public func append(_ record: some Encodable) throws {
        try calls.checkIdle()
        _ = try output.get()
        if let raw = ifSameType(record, as: RawJSON.self) {
            return try raw.plainText(nonFinite: encoder.nonConformingFloatEncodingStrategy).withBytes {
                try append(text: $0, lineBreak: " ")
            }
        }
        let json = try releasingTemporaries { try encoder.encode(record) }
        // The record's own `encode(to:)` may have finished the writer.
        _ = try output.get()
        try json.withBytes { try append(text: $0, lineBreak: "") }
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
        if format == .array { buffer.append(Bytes(isEmpty ? "[]\n" : "\n]\n")) }
        try writeBuffer()
        try using { try $0.commit() }
        output = .failure(JSONIOError(.finished, "The writer was used after finish()."))
    }

    /// - Parameter lineBreak: What takes the place of one in `.lines`. A raw one can only be white space.
    private func append(text: Bytes, lineBreak: StaticString) throws {
        do { try buffer.reserve(text.count + 2) } catch {
            throw JSONIOError(.unwritable, "There is not enough memory to write a record of \(text.count) bytes.")
        }
        if format == .array {
            buffer.append(Bytes(isEmpty ? "[\n" : ",\n"))
            buffer.append(text)
        } else {
            var start = 0
            while case let end = text.firstLineBreak(from: start), end < text.count {
                buffer.append(text.slice(start..<end))
                buffer.append(Bytes(lineBreak))
                start = end + 1
            }
            buffer.append(text.slice(start..<text.count))
            buffer.append(Bytes("\n"))
        }
        (count, isEmpty) = (count + 1, false)
        if buffer.count >= Self.bufferBytes { try writeBuffer() }
    }

    private func writeBuffer() throws {
        let text = buffer.bytes
        try using { try $0.write(text) }
        buffer.removeLast(buffer.count)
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
