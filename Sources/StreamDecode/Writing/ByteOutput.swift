/// Somewhere to write. Releasing it without `commit` abandons what can be abandoned.
protocol ByteOutput: AnyObject {
    func write(_ bytes: UnsafeRawBufferPointer) throws
    func commit() throws
}
