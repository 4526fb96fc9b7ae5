/// A run that went wrong for a reason of the tool's own, which ends with status 1 as bad data does.
struct RunError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}
