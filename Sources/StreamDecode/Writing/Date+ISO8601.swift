import Foundation

extension Date {
    /// The date in UTC, with milliseconds or as many more digits as `DateText` needs to read back the same `Date`.
    var exactISO8601: String? {
        let interval = timeIntervalSinceReferenceDate
        let days = (interval.rounded(.down) / 86_400).rounded(.down)
        guard let dayNumber = Int32(exactly: days), let day = CivilDay(daysSince2001: Int(dayNumber)) else {
            return nil
        }
        let second = Int(interval.rounded(.down) - days * 86_400)
        let wholePart = String(
            format: "%04ld-%02ld-%02ldT%02ld:%02ld:%02ld", day.year, day.month, day.day, second / 3600,
            second / 60 % 60, second % 60)
        var text = ""
        for digits in stride(from: 3, through: 36, by: 3) {
            // A fraction that rounds up to 1.000 does not read back, so more digits are tried.
            text =
                wholePart + "." + String(format: "%.\(digits)f", interval - interval.rounded(.down)).dropFirst(2) + "Z"
            if text.withBytes({ try? DateText.automatic($0) }) == self { break }
        }
        return text
    }
}
