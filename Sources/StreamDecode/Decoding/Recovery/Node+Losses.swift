// A `Mapper` makes nil of an optional that is malformed. A value such as 19.99 for an `Int` is not malformed: it has a
// meaning, and a nil would lose it. Recovery tries many ways and keeps only the first error, so the session takes a note.
extension Node {
    /// Returns the error for a value that cannot be read without a loss or a guess.
    func refusingLoss(with error: any Error) -> any Error {
        session.refusedLoss = byteOffset
        return error
    }

    /// Whether this value, which has just failed, was refused for that reason or holds one that was.
    var holdsRefusedLoss: Bool {
        guard let offset = session.refusedLoss, offset >= byteOffset else { return false }
        return offset == byteOffset || context.origin == nil && offset < (try? endOffset()) ?? .max
    }
}
