/// Cuts a stream into work units that any thread can decode. It runs on the caller's thread, so it does as little as it can.
protocol WorkSource: AnyObject {
    /// The size of the input, or else how much of it has been read.
    var knownBytes: Int { get }

    /// The next unit, or nil at the end. It throws `NeedsInput` if there is none yet and it is not `waiting`.
    ///
    /// - Parameter spare: A window that nobody uses any more, for the source to take if it needs one.
    func next(waiting: Bool, spare: inout Window?) throws -> WorkUnit?
}
