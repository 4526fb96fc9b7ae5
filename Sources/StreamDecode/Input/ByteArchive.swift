/// Bytes that can be read again, from any offset.
protocol ByteArchive: AnyObject {
    /// Fills the front of `buffer`, and returns the number of bytes, or 0 at the end.
    func read(into buffer: WritableBytes, at offset: Int) throws -> Int
    /// Throws if the bytes are no longer the ones that were first read.
    func checkUnchanged() throws
}

extension ByteArchive {
    func checkUnchanged() throws {}
}
