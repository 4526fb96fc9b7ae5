/// Bytes that can be read again, from any offset.
protocol ByteArchive: AnyObject {
    /// Fills the front of `buffer`, and returns the number of bytes, or 0 at the end.
    func read(into buffer: WritableBytes, at offset: Int) throws -> Int
    /// Throws if the bytes are no longer the ones that were first read.
    func checkUnchanged() throws
}

extension ByteArchive {
    func checkUnchanged() throws {}

    /// The bytes in `range`, or as many of them as there are.
    func bytes(in range: Range<Int>) throws -> [UInt8] {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(range.count)
        try WritableBytes.temporary(count: min(range.count, 64 << 10)) { buffer in
            while bytes.count < range.count {
                let count = try read(into: buffer.prefix(range.count - bytes.count), at: range.lowerBound + bytes.count)
                guard count > 0 else { return }
                bytes += buffer.written(count)
            }
        }
        return bytes
    }
}
