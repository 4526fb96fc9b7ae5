/// Somewhere to write. Releasing it without `commit` abandons what can be abandoned.
protocol ByteOutput: AnyObject {
    func write(_ bytes: Bytes) throws
    /// Lets out all that has been written.
    func flush() throws
    func commit() throws

    /// Commits the one document that `write` writes, or leaves as little of it as can be.
    func writeDocument(_ write: () throws -> Void) throws
}

extension ByteOutput {
    func flush() throws {}

    func writeDocument(_ write: () throws -> Void) throws {
        try write()
        try commit()
    }
}
