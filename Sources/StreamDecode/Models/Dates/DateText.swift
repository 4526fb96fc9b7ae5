#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Reads the dates that are written as text, without a formatter, in the Gregorian calendar.
struct DateText {
    private static let months: [String] = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
        "december",
    ]
    private static let weekdays: [String] = [
        "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
    ]

    private var text: DateScanner
    private let order: DateStrategy.Order?
    private var weekday: Int?
    private var time: TimeOfDay?
    private var offset: Int?

    /// Any of the forms that `DateStrategy.automatic` takes as text, but for those that are only a number.
    static func automatic(_ bytes: Bytes, order: DateStrategy.Order? = nil) throws(DateProblem) -> Date {
        var reader = DateText(text: DateScanner(bytes.trimmed), order: order)
        let date = try reader.text.isAt("/") ? reader.microsoftDate() : reader.calendarDate()
        guard reader.text.isAtEnd else { throw .unrecognised }
        return date
    }

    /// Before macOS 26 and iOS 26 its `.iso8601` does not.
    private static let foundationReadsFractions: Bool =
        (try? Date.ISO8601FormatStyle().parse("2001-01-01T00:00:00.500Z")) != nil

    /// The forms on which `Date.ISO8601FormatStyle` and `automatic` agree: `T`, seconds, a zone of under 18 hours, at
    /// most milliseconds, and a year after Foundation's calendar leaves the Julian one. Returns nil for the rest.
    static func commonISO8601(_ bytes: Bytes) -> Date? {
        func has(_ character: Unicode.Scalar, at index: Int) -> Bool { bytes[index] == character.value }
        let zone = bytes.count - (bytes.last == UInt8(ascii: "Z") ? 1 : 6)
        guard zone == 19 || zone == 23 && has(".", at: 19) && bytes[22].isDigit && foundationReadsFractions,
            has("-", at: 4), has("-", at: 7), has("T", at: 10), has(":", at: 13), has(":", at: 16),
            bytes[17] < UInt8(ascii: "6"),
            zone == bytes.count - 1
                || (has("+", at: zone) || has("-", at: zone)) && has(":", at: zone + 3)
                    && (bytes[zone + 1], bytes[zone + 2]) < (UInt8(ascii: "1"), UInt8(ascii: "8")),
            let date = try? automatic(bytes), date.timeIntervalSinceReferenceDate > -13e9
        else { return nil }
        return date
    }

    /// `/Date(1710495000000+0100)/`. The number is the instant, and the offset only tells where it was written.
    private mutating func microsoftDate() throws(DateProblem) -> Date {
        guard text.take(text: "/Date(") else { throw .unrecognised }
        let sign = Double(text.sign() ?? 1)
        guard let magnitude = text.digits(), text.sign() == nil || text.number(digits: 4...4) != nil,
            text.take(text: ")/")
        else { throw .unrecognised }
        return try DateNumber.date(milliseconds: sign * magnitude)
    }

    private mutating func calendarDate() throws(DateProblem) -> Date {
        if text.isAtLetter, let named = text.name(among: Self.weekdays) {
            weekday = named
            takeComma()
        }
        let day =
            try text.isAtLetter ? dayAfterMonthName() : 1...2 ~= text.digitCount ? dayBeforeYear() : dayAfterYear()
        if time == nil, !text.isAtEnd { try timeAndZone() }
        let date = try day.date(at: time ?? TimeOfDay(), offset: offset ?? 0)
        guard weekday == nil || weekday == day.weekday else { throw .wrongWeekday }
        return date
    }

    /// ISO 8601's days, weeks and months, and `2021/3/4`, `2021.03.04` and `2021-Mar-04`.
    private mutating func dayAfterYear() throws(DateProblem) -> CivilDay {
        let sign = text.sign()
        guard let digits = text.number(digits: sign == nil || text.digitCount > 6 ? 4...4 : 4...6) else {
            throw .unrecognised
        }
        guard digits <= 9999 else { throw .outOfRange }
        let year = digits * (sign ?? 1)
        let separator = text.take(anyOf: "-/.")
        if separator == nil || separator == "-", let day = try weekOrOrdinalDay(of: year, isExtended: separator != nil)
        {
            return day
        }
        let width = separator == nil ? 2...2 : 1...2
        let mayEndWithMonth = separator == "-" && text.digitCount == 2
        guard let month = text.number(digits: width) ?? monthName() else { throw .unrecognised }
        if mayEndWithMonth, text.isAtEnd { return CivilDay(year: year, month: month, day: 1) }
        guard separator.map({ text.take($0) }) ?? true, let day = text.number(digits: width) else {
            throw .unrecognised
        }
        return CivilDay(year: year, month: month, day: day)
    }

    /// The rest of `2021-W09-4` or `2021-063`, or nil for any other form.
    private mutating func weekOrOrdinalDay(of year: Int, isExtended: Bool) throws(DateProblem) -> CivilDay? {
        let day: CivilDay?
        if text.take("W") {
            guard let week = text.number(digits: 2...2),
                let weekday = text.isAtEnd ? 1 : !isExtended || text.take("-") ? text.number(digits: 1...1) : nil
            else { throw .unrecognised }
            day = CivilDay(year: year, week: week, weekday: weekday)
        } else if text.digitCount == 3, let ordinal = text.number(digits: 3...3) {
            day = CivilDay(year: year, ordinal: ordinal)
        } else {
            return nil
        }
        guard let day else { throw .nonexistent }
        return day
    }

    /// `14 Mar 2021`, `14-Mar-2021`, `14.03.2021` and `3/14/2021`.
    private mutating func dayBeforeYear() throws(DateProblem) -> CivilDay {
        guard let first = dayOfMonth() else { throw .unrecognised }
        let separator = text.take(anyOf: "-/.")
        text.takeSpaces()
        if let month = monthName() {
            if separator.map({ text.take($0) }) != true { takeComma() }
            return try year(month: month, day: first)
        }
        guard let separator, let second = text.number(digits: 1...2), text.take(separator) else { throw .unrecognised }
        text.takeSpaces()
        guard let order = order ?? (separator == "." ? .dayFirst : nil) else {
            throw text.digitCount == 4 ? .ambiguousOrder : text.digitCount == 2 ? .shortYear : .unrecognised
        }
        return try order == .dayFirst ? year(month: second, day: first) : year(month: first, day: second)
    }

    /// `March 14, 2021`, and `Mar 15 09:30:00 +0000 2024` with its time.
    private mutating func dayAfterMonthName() throws(DateProblem) -> CivilDay {
        guard let month = monthName(), text.takeSpaces(), let day = dayOfMonth(), takeComma() else {
            throw .unrecognised
        }
        if text.isAt(":", ahead: 2) {
            time = try text.time()
            offset = try text.zone()
            guard text.takeSpaces() else { throw .unrecognised }
        }
        return try year(month: month, day: day)
    }

    /// Reads the year of a day. Two digits will do where the weekday tells the century, as in HTTP's old form.
    private mutating func year(month: Int, day: Int) throws(DateProblem) -> CivilDay {
        let digitCount = text.digitCount
        guard digitCount == 2 || digitCount == 4, let year = text.number(digits: 2...4) else { throw .unrecognised }
        if digitCount == 4 { return CivilDay(year: year, month: month, day: day) }
        guard let weekday else { throw .shortYear }
        let recent = CivilDay(year: 2000 + year, month: month, day: day)
        return recent.weekday == weekday ? recent : CivilDay(year: 1900 + year, month: month, day: day)
    }

    private mutating func timeAndZone() throws(DateProblem) {
        if text.take("T") || text.take("t") {
            time = try text.time(mayBeHourAlone: true)
        } else if text.take(":") || takeComma() && (!text.isAtLetter || text.take(wordAmong: "at") && takeComma()) {
            time = try text.time()
        } else if !text.isAtLetter {
            // What follows a day with a hyphen may be an hour as well as an offset.
            throw .unrecognised
        }
        offset = try text.zone()
    }

    private mutating func monthName() -> Int? {
        text.name(among: Self.months).map { $0 + 1 }
    }

    private mutating func dayOfMonth() -> Int? {
        defer { _ = text.take(wordAmong: "st", "nd", "rd", "th") }
        return text.number(digits: 1...2)
    }

    /// A comma, spaces, or both.
    @discardableResult
    private mutating func takeComma() -> Bool {
        let hasComma = text.take(",")
        return text.takeSpaces() || hasComma
    }
}
