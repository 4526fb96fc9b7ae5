import Foundation

/// A private copy of input that cannot be read twice, from some offset on.
///
/// The file loses its name before anything is written to it, so it is gone however the process ends.
final class Spool: ByteArchive {
    private let descriptor: Descriptor
    private let startOffset: Int
    private let maxBytes: Int
    /// The offset in the input that the copy has reached.
    private(set) var endOffset: Int

    init(startOffset: Int, limits: DecodingLimits) throws {
        let folder = (limits.spoolDirectory ?? FileManager.default.temporaryDirectory).path
        var name = Array("\(folder)/streamdecode-XXXXXX".utf8CString)
        let descriptor = try Descriptor(
            errorKind: .spoolFailed, failure: "Cannot keep a copy of the input in \(folder) (limits.spoolDirectory)"
        ) { mkstemp(&name) }
        try descriptor.call { unlink(name) }
        try descriptor.call { fcntl(descriptor.number, F_SETFD, FD_CLOEXEC) }
        self.descriptor = descriptor
        self.startOffset = startOffset
        self.endOffset = startOffset
        self.maxBytes = limits.maxSpoolBytes
    }

    func append(_ bytes: UnsafeRawBufferPointer) throws {
        guard endOffset - startOffset + bytes.count <= maxBytes else {
            throw JSONIOError(
                .spoolTooLarge,
                "The copy of the input would be larger than limits.maxSpoolBytes (\(maxBytes)). "
                    + "Raise it, decode from a file, or call elements(_:from:at:), which needs no copy.")
        }
        try descriptor.writeAll(bytes)
        endOffset += bytes.count
    }

    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
        try descriptor.readBytes(into: buffer, at: offset - startOffset)
    }
}
