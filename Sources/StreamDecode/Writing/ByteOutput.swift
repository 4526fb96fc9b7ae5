/// Somewhere to write. Releasing it without `commit` abandons what can be abandoned.
protocol ByteOutput: AnyObject {
    func write(_ bytes: Bytes) throws
    func commit() throws
}
