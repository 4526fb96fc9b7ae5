#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

extension Date {
    /// The date in UTC, with milliseconds or as many more digits as `DateText` needs to read back the same `Date`.
    var exactISO8601: String? {
        let interval = timeIntervalSinceReferenceDate
        let days = (interval.rounded(.down) / 86_400).rounded(.down)
        guard let dayNumber = Int32(exactly: days), let day = CivilDay(daysSince2001: Int(dayNumber)) else {
            return nil
        }
        let second = Int(interval.rounded(.down) - days * 86_400)
        let wholePart =
            "\(day.year.padded(to: 4))-\(day.month.padded(to: 2))-\(day.day.padded(to: 2))T"
            + [second / 3600, second / 60 % 60, second % 60].map { $0.padded(to: 2) }.joined(separator: ":")
        let fraction = min(interval - interval.rounded(.down), (1 as Double).nextDown)
        var scale = 1.0
        for digits in stride(from: 3, through: 15, by: 3) {
            scale *= 1000
            let text = "\(wholePart).\(Int64((fraction * scale).rounded()).padded(to: digits))Z"
            if text.withBytes({ try? DateText.automatic($0) }) == self { return text }
        }
        // Only the first seconds of 2001 have more digits. `Decimal` prints them without an exponent.
        let digits = Decimal(string: fraction.description)?.description.dropFirst(2) ?? ""
        return "\(wholePart).\(digits.isEmpty ? "000" : digits)Z"
    }
}

extension BinaryInteger {
    fileprivate func padded(to width: Int) -> String {
        String(repeating: "0", count: Swift.max(width - description.count, 0)) + description
    }
}
