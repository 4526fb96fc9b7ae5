import Foundation

/// Reads dates without a formatter, in the Gregorian calendar.
struct DateText {
    enum Problem: Error {
        case unrecognised, ambiguous, nonexistent

        var explanation: String {
            switch self {
            case .unrecognised: "is not ISO 8601, yyyy-MM-dd with or without a time, or Unix time"
            case .ambiguous: "is ambiguous: the day or the month could come first. Name a dateDecodingStrategy"
            case .nonexistent: "does not exist in the calendar"
            }
        }
    }

    private let bytes: Bytes
    private var index: Int = 0

    private init(_ bytes: Bytes) {
        self.bytes = bytes
    }

    /// Any of the forms that `DateStrategy.automatic` takes as text.
    static func automatic(_ bytes: Bytes) throws(Problem) -> Date {
        var text = DateText(bytes.trimmed)
        return try text.date()
    }

    /// The forms on which `Date.ISO8601FormatStyle` and `automatic` agree: `T`, seconds, a zone, at most milliseconds,
    /// and a year after Foundation's calendar leaves the Julian one. Returns nil for the rest.
    static func commonISO8601(_ bytes: Bytes) -> Date? {
        let zoneLength = bytes.last == UInt8(ascii: "Z") ? 1 : 6
        let hasMilliseconds = bytes.count == 23 + zoneLength && bytes[19] == UInt8(ascii: ".") && bytes[22].isDigit
        guard bytes.count == 19 + zoneLength || hasMilliseconds,
            bytes[4] == UInt8(ascii: "-"), bytes[10] == UInt8(ascii: "T"), bytes[16] == UInt8(ascii: ":"),
            bytes[17] < UInt8(ascii: "6"), zoneLength == 1 || bytes[bytes.count - 3] == UInt8(ascii: ":"),
            let date = try? automatic(bytes), date.timeIntervalSinceReferenceDate > -13e9
        else { return nil }
        return date
    }

    /// Seconds since 1970, or milliseconds from a magnitude at which seconds would be past the year 5000.
    static func unixTime(_ value: Double) -> Date {
        Date(timeIntervalSince1970: abs(value) >= 1e11 ? value / 1000 : value)
    }

    private mutating func date() throws(Problem) -> Date {
        guard let year = number(digits: 4...4) else { throw startsWithDayOrMonth ? .ambiguous : .unrecognised }
        let separator: Unicode.Scalar? = take("-") ? "-" : take("/") ? "/" : nil
        let width = separator == nil ? 2...2 : 1...2
        guard let month = number(digits: width), separator.map({ take($0) }) ?? true, let day = number(digits: width)
        else { throw .unrecognised }
        var (second, fraction) = (0, 0.0)
        if take("T") || take("t") || take(" ") {
            second = try timeOfDay()
            fraction = try fractionOfSecond()
            second -= try zoneOffset()
        }
        guard index == bytes.count else { throw .unrecognised }
        guard let days = CivilDay(year: year, month: month, day: day).daysSince2001 else { throw .nonexistent }
        return Date(timeIntervalSinceReferenceDate: Double(days * 86_400 + second) + fraction)
    }

    private mutating func timeOfDay() throws(Problem) -> Int {
        guard let hour = number(digits: 2...2) else { throw .unrecognised }
        let hasColons = take(":")
        guard let minute = number(digits: 2...2) else { throw .unrecognised }
        let hasSeconds = hasColons ? take(":") : index < bytes.count && bytes[index].isDigit
        guard let second = hasSeconds ? number(digits: 2...2) : 0 else { throw .unrecognised }
        // A fraction of a minute would be misread as one of a second.
        if !hasSeconds, take(".") || take(",") { throw .unrecognised }
        guard hour < 24 || hour == 24 && minute + second == 0, minute < 60, second <= 60 else { throw .nonexistent }
        return hour * 3600 + minute * 60 + second
    }

    private mutating func fractionOfSecond() throws(Problem) -> Double {
        guard take(".") || take(",") else { return 0 }
        let start = index
        while index < bytes.count, bytes[index].isDigit { index += 1 }
        guard index > start else { throw .unrecognised }
        if bytes[start - 1] == UInt8(ascii: ".") {
            return NumberText(bytes.slice(start - 1..<index)).binaryFloat() ?? 0
        }
        return Double("." + String(decoding: bytes[start..<index], as: UTF8.self)) ?? 0
    }

    private mutating func zoneOffset() throws(Problem) -> Int {
        guard index < bytes.count, !take("Z"), !take("z") else { return 0 }
        _ = take(" ")
        guard let sign = take("+") ? 1 : take("-") ? -1 : nil, let hours = number(digits: 2...2),
            let minutes = take(":") || index < bytes.count ? number(digits: 2...2) : 0
        else { throw .unrecognised }
        guard hours * 60 + minutes <= 18 * 60, minutes < 60 else { throw .nonexistent }
        return sign * (hours * 3600 + minutes * 60)
    }

    /// Whether the text starts like `03/04/2021`.
    private var startsWithDayOrMonth: Bool {
        var text = DateText(bytes)
        for _ in 0..<2 {
            guard text.number(digits: 1...2) != nil, text.take("/") || text.take("-") || text.take(".") else {
                return false
            }
        }
        return text.number(digits: 2...4) != nil
    }

    private mutating func number(digits: ClosedRange<Int>) -> Int? {
        let start = index
        var value = 0
        while index < bytes.count, index - start < digits.upperBound, bytes[index].isDigit {
            value = value * 10 + Int(bytes[index] - 0x30)
            index += 1
        }
        return index - start >= digits.lowerBound ? value : nil
    }

    private mutating func take(_ character: Unicode.Scalar) -> Bool {
        guard index < bytes.count, bytes[index] == character.value else { return false }
        index += 1
        return true
    }
}
