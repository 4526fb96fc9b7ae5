/// Why a value cannot be read as a date.
enum DateProblem: Error {
    case unrecognised, ambiguousOrder, shortYear, namedZone, nonexistent, wrongWeekday, couldBeYear, outOfRange
    /// Twelve digits that spell a time. As milliseconds, all those of the years 1900 to 2100 lie in 1976.
    case couldBeCompact

    /// What follows "The date" in a message.
    var explanation: String {
        switch self {
        case .unrecognised: "is not ISO 8601, Unix time or another form that .automatic reads. \(Self.formatterAdvice)"
        case .ambiguousOrder:
            "is ambiguous: the day or the month could come first. "
                + "Set dateDecodingStrategy to .automatic(order: .dayFirst) or .automatic(order: .monthFirst)"
        case .shortYear: "is ambiguous: its year has no century. \(Self.formatterAdvice)"
        case .namedZone: "is ambiguous: several time zones share such abbreviations. \(Self.formatterAdvice)"
        case .nonexistent: "does not exist in the calendar"
        case .wrongWeekday: "does not exist in the calendar: that day is another day of the week"
        case .couldBeYear:
            "is ambiguous: it could be a year. For Unix time set dateDecodingStrategy to .secondsSince1970"
        case .couldBeCompact:
            "is ambiguous: it could be a date and time, or milliseconds of Unix time in 1976. \(Self.formatterAdvice)"
        case .outOfRange: "is out of range: it lies past the year 9999, or thousands of years back"
        }
    }

    private static var formatterAdvice: String { "Set dateDecodingStrategy to .formatted or .custom" }
}
