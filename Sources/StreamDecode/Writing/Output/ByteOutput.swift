/// Somewhere to write. Releasing it without `commit` abandons what can be abandoned.
protocol ByteOutput: AnyObject {
    func write(_ bytes: Bytes) throws
    /// Lets out all that has been written.
    func flush() throws
    func commit() throws
}

extension ByteOutput {
    func flush() throws {}
}
