#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Bytes in memory.
final class DataInput: ByteInput, RereadableBytes {
    private(set) var data: Data
    private var offset: Int = 0

    init(_ data: Data) {
        self.data = data
    }

    /// Reads the bytes of a collection where they are. They are copied only if the input outlives `body`.
    static func borrowing<Result>(_ bytes: some Collection<UInt8>, _ body: (DataInput) throws -> Result) rethrows
        -> Result
    {
        try bytes.withBorrowedData { data in
            var input = DataInput(data)
            defer {
                if !isKnownUniquelyReferenced(&input) { input.data = data.withBytes { Data($0) } }
            }
            return try body(input)
        }
    }

    var totalBytes: Int? { data.count }
    var isExhausted: Bool { offset == data.count }
    var rereadable: (any RereadableBytes)? { self }

    func read(into buffer: WritableBytes, waiting: Bool) -> Int? {
        let count = read(into: buffer, at: offset)
        offset += count
        return count
    }

    func read(into buffer: WritableBytes, at offset: Int) -> Int {
        data.withBytes { buffer.fill(from: $0, at: offset) }
    }
}
