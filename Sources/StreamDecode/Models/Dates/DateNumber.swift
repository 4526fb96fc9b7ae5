#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Reads the dates that are written as a number: Unix time in any unit, and compact dates such as 20240315.
enum DateNumber {
    /// The years for which a compact date is likelier than Unix time with the same digits.
    private static var compactYears: ClosedRange<Int64> { 1900...2100 }

    /// - Parameter isQuoted: Whether the number stands in a string, where ISO 8601 gives digits a meaning.
    static func automatic(_ number: NumberText, isQuoted: Bool) throws(DateProblem) -> (date: Date, isUnixTime: Bool) {
        if isQuoted, let date = try calendarDate(inDigits: number) { return (date, false) }
        guard let value = Double.nearest(to: number) else { throw .outOfRange }
        if 1000..<10_000 ~= value { throw .couldBeYear }
        if let whole: Int64 = number.integer(truncating: false), compactYears ~= whole / 10_000 {
            return (try compactDate(whole, hasTime: false), false)
        }
        if let whole: Int64 = number.integer(truncating: true), compactYears ~= whole / 10_000_000_000 {
            return (try compactDate(whole, hasTime: true, fraction: fraction(of: number)), false)
        }
        return (try unixTime(value, number), true)
    }

    static func date(milliseconds: Double) throws(DateProblem) -> Date {
        try date(seconds: milliseconds / 1000)
    }

    static func date(seconds: Int64, nanoseconds: Int64) throws(DateProblem) -> Date {
        guard 0..<1_000_000_000 ~= nanoseconds else { throw .outOfRange }
        return try date(seconds: Double(seconds) + Double(nanoseconds) / 1e9)
    }

    private static func calendarDate(inDigits digits: NumberText) throws(DateProblem) -> Date? {
        let count = digits.bytes.count
        guard count == 4 || count == 8 || count == 12 || count == 14, digits.bytes.allSatisfy(\.isDigit),
            let whole: Int64 = digits.integer(truncating: false)
        else { return nil }
        guard count != 12 else {
            try refuseCompactMinutes(whole)
            return nil
        }
        do {
            return try compactDate(count == 4 ? whole * 10_000 + 101 : whole, hasTime: count == 14)
        } catch {
            // Nobody pads Unix time, and "00000000" is a common placeholder.
            if digits.bytes[0] == UInt8(ascii: "0") { throw error }
            let (first, second) = (whole / 1_000_000, whole / 10_000 % 100)
            let mayEndWithYear =
                compactYears ~= whole % 10_000 && 1...12 ~= min(first, second) && max(first, second) <= 31
            if count == 8, mayEndWithYear { throw .unrecognised }
            return nil
        }
    }

    /// Both readings of such digits are in use, and each is a date that people have.
    private static func refuseCompactMinutes(_ digits: Int64) throws(DateProblem) {
        guard compactYears ~= digits / 100_000_000, (try? compactDate(digits * 100, hasTime: true)) != nil else {
            return
        }
        throw .couldBeCompact
    }

    /// From the digits as they are written, since a `Double` has few left for it.
    private static func fraction(of number: NumberText) -> Double {
        let point = number.digitsStart + 14
        guard number.bytes.count > point + 1, number.bytes[point] == UInt8(ascii: ".") else { return 0 }
        return NumberText(number.bytes.slice(point..<number.bytes.count)).binaryFloat() ?? 0
    }

    private static func compactDate(_ digits: Int64, hasTime: Bool, fraction: Double = 0) throws(DateProblem) -> Date {
        let (day, time) = hasTime ? (Int(digits / 1_000_000), Int(digits % 1_000_000)) : (Int(digits), 0)
        return try CivilDay(year: day / 10_000, month: day / 100 % 100, day: day % 100)
            .date(at: TimeOfDay(hour: time / 10_000, minute: time / 100 % 100, second: time % 100, fraction: fraction))
    }

    /// The ranges of the finer units, 2001 to 2103, leave out the ticks of .NET and Windows.
    private static func unixTime(_ value: Double, _ number: NumberText) throws(DateProblem) -> Date {
        if 1e15...4.2e15 ~= value { return try date(seconds: value / 1e6) }
        if 1e18...4.2e18 ~= value, let nanoseconds: Int64 = number.integer(truncating: true) {
            // A `Double` does not hold all the digits.
            return try date(seconds: nanoseconds / 1_000_000_000, nanoseconds: nanoseconds % 1_000_000_000)
        }
        return try abs(value) >= 1e11 ? date(milliseconds: value) : date(seconds: value)
    }

    private static func date(seconds: Double) throws(DateProblem) -> Date {
        guard -1e11..<253_402_300_800 ~= seconds else { throw .outOfRange }
        return Date(timeIntervalSince1970: seconds)
    }
}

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
