import Foundation

/// A file that is cut back to a length, and written in place from there.
final class AppendingOutput: ByteOutput {
    private let descriptor: Descriptor
    private(set) var length: Int

    /// - Parameter endsLine: Whether the records so far must end with a line feed, or else must not.
    init(url: URL, length: Int, endsLine: Bool) throws {
        func refusal(_ reason: String) -> JSONIOError {
            JSONIOError(
                .unwritable, "Cannot append to \(url.isFileURL ? url.path : url.description) at \(length): \(reason)")
        }
        guard url.isFileURL else { throw refusal("it is not a file URL.") }
        guard length >= 0 else { throw refusal("that is no length.") }
        let failure = JSONIOError.failure(.unwritable, "Cannot append to \(url.path)")
        self.descriptor = try Descriptor(appending: url.systemPath, creating: length == 0, failure: failure)
        self.length = length
        let status = try descriptor.status()
        guard status.isRegular else { throw refusal("it is not a regular file.") }
        guard status.size >= length else { throw refusal("it has only \(status.size) bytes.") }
        guard try length == 0 || (byte(at: length - 1) == 0x0A) == endsLine else {
            throw refusal("no record of this format ends there. Pass a length that checkpoint() has returned.")
        }
        try descriptor.truncate(to: length)
        // A new file's name is part of its folder, which not every file system lets one open.
        if length == 0 { try? Descriptor(reading: url.deletingLastPathComponent().systemPath, failure: failure).sync() }
    }

    func write(_ bytes: Bytes) throws {
        try descriptor.writeAll(bytes)
        length += bytes.count
    }

    func commit() throws {
        try descriptor.sync()
    }

    private func byte(at offset: Int) throws -> UInt8? {
        try WritableBytes.temporary(count: 1) { $0.written(try descriptor.readBytes(into: $0, at: offset)).first }
    }
}
