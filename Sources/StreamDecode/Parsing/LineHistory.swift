/// What the lines so far have been. Input of which no line is JSON is an error, even where broken lines are dropped.
struct LineHistory {
    /// The lines that are not blank.
    var records: Int = 0
    var hasValue: Bool = false
    var firstError: JSONSyntaxError?
}
