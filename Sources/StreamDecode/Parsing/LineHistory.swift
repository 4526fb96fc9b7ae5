/// What the lines so far have been. Input of which no line is JSON is an error, even where broken lines are dropped.
struct LineHistory {
    /// The lines that are not blank, or for any other framing the top-level values.
    var records: Int = 0
    var hasValue: Bool = false
    /// Whether the text starts inside the last of those lines, after a record.
    var isMidLine: Bool = false
    var firstError: JSONSyntaxError?
}
