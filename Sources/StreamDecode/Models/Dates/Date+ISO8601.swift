#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension Date {
    /// The date in UTC, with milliseconds or as many more digits as `DateText` needs to read back the same `Date`.
    var exactISO8601: String? {
        let interval = timeIntervalSinceReferenceDate
        let seconds = interval.rounded(.down)
        let fraction = min(interval - seconds, (1 as Double).nextDown)
        var scale = 1.0
        for width in stride(from: 3, through: 15, by: 3) {
            scale *= 1000
            let digits = (fraction * scale).rounded()
            guard digits < scale, seconds + digits / scale == interval else { continue }
            return iso8601(fraction: UInt64(digits), width: width)
        }
        // Only the first seconds of 2001 have more digits. `Decimal` prints them without an exponent.
        let digits = Decimal(string: fraction.description)?.description.dropFirst(2) ?? ""
        return iso8601().map { "\($0.dropLast()).\(digits.isEmpty ? "000" : digits)Z" }
    }

    /// What `formatted(.iso8601)` gives, in a fraction of its time.
    var foundationISO8601: String {
        // Foundation's calendar is Julian before 1582, and its versions differ in whether they round up a last instant.
        let interval = timeIntervalSinceReferenceDate
        let isUsual = interval > -13e9 && interval - interval.rounded(.down) < 0.999
        return (isUsual ? iso8601() : nil) ?? formatted(.iso8601)
    }

    /// Nil outside the years 0 to 9999.
    private func iso8601(fraction: UInt64 = 0, width: Int = 0) -> String? {
        let seconds = timeIntervalSinceReferenceDate.rounded(.down)
        let days = (seconds / 86_400).rounded(.down)
        guard let dayNumber = Int32(exactly: days), let day = CivilDay(daysSince2001: Int(dayNumber)) else {
            return nil
        }
        let second = Int(seconds - days * 86_400)
        return String(upTo: 48) { cursor in
            func put(_ separator: Unicode.Scalar, _ number: Int) {
                cursor.put(separator)
                cursor.put(digitsOf: UInt64(number), width: 2)
            }
            cursor.put(digitsOf: UInt64(day.year), width: 4)
            put("-", day.month)
            put("-", day.day)
            put("T", second / 3600)
            put(":", second / 60 % 60)
            put(":", second % 60)
            if width > 0 {
                cursor.put(".")
                cursor.put(digitsOf: fraction, width: width)
            }
            cursor.put("Z")
        }
    }
}
