#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Bytes in memory.
final class DataInput: ByteInput, ByteArchive {
    private let data: Data
    private var offset: Int = 0

    init(_ data: Data) {
        self.data = data
    }

    var totalBytes: Int? { data.count }
    var isExhausted: Bool { offset == data.count }
    var archive: (any ByteArchive)? { self }

    func read(into buffer: WritableBytes, waiting: Bool) -> Int? {
        let count = read(into: buffer, at: offset)
        offset += count
        return count
    }

    func read(into buffer: WritableBytes, at offset: Int) -> Int {
        data.withBytes { buffer.fill(from: $0, at: offset) }
    }
}
