/// A run that went wrong for a reason of the tool's own, which ends with status 1 as bad data does.
struct RunError: Error, CustomStringConvertible {
    let description: String
    /// What would help, for a line of its own.
    let hint: String?

    init(_ description: String, hint: String? = nil) {
        (self.description, self.hint) = (description, hint)
    }
}
