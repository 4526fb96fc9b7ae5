#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A private copy of input that cannot be read twice, from some offset on.
final class Spool: RereadableBytes {
    private let descriptor: Descriptor
    private let startOffset: Int
    private let maxBytes: Int
    /// The offset in the input that the copy has reached.
    private(set) var endOffset: Int

    init(startOffset: Int, limits: DecodingLimits) throws {
        let folder = (limits.spoolDirectory ?? FileManager.default.temporaryDirectory).systemPath
        self.descriptor = try Descriptor(
            namelessIn: folder,
            failure: JSONIOError.failure(
                .spoolFailed, "Cannot keep a copy of the input in \(folder) (limits.spoolDirectory)"))
        self.startOffset = startOffset
        self.endOffset = startOffset
        self.maxBytes = limits.maxSpoolBytes
    }

    func append(_ bytes: Bytes) throws {
        guard endOffset - startOffset + bytes.count <= maxBytes else {
            throw JSONIOError(
                .spoolTooLarge,
                "The copy of the input would be larger than limits.maxSpoolBytes (\(maxBytes)). "
                    + "Raise it, read a file that is not compressed, or stream the records without a parent, which needs no copy."
            )
        }
        try descriptor.writeAll(bytes)
        endOffset += bytes.count
    }

    func read(into buffer: WritableBytes, at offset: Int) throws -> Int {
        try descriptor.readBytes(into: buffer, at: offset - startOffset)
    }
}
