#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// A day of the Gregorian calendar, extended backwards as ISO 8601 does, in the years -9999 to 9999.
struct CivilDay {
    let year: Int
    let month: Int
    let day: Int

    /// Nil for a day that does not exist.
    var daysSince2001: Int? {
        guard 1...12 ~= month, day >= 1 else { return nil }
        let days = Self.start(ofMonth: month, year: year) + day - 1
        return days < Self.start(ofMonth: month + 1, year: year) ? days : nil
    }

    /// From 0 for Monday.
    var weekday: Int? { daysSince2001.map { ($0 % 7 + 7) % 7 } }

    /// - Parameter offset: The seconds that the time's zone is ahead of UTC.
    func date(at time: TimeOfDay, offset: Int = 0) throws(DateProblem) -> Date {
        guard let days = daysSince2001 else { throw .nonexistent }
        let seconds = Int64(days) * 86_400 + Int64(time.seconds - offset)
        return Date(timeIntervalSinceReferenceDate: Double(seconds) + time.fraction)
    }

    /// The first day of a month, as days since 2001. Month 13 is the next January.
    private static func start(ofMonth month: Int, year: Int) -> Int {
        // Years that start in March end with their leap day. 10,400 more of them keep every division positive.
        let years = year + 10_400 - (month <= 2 ? 1 : 0)
        let monthsSinceMarch = (month + 9) % 12
        return years * 365 + years / 4 - years / 100 + years / 400 + (monthsSinceMarch * 153 + 2) / 5 - 4_529_313
    }
}

extension CivilDay {
    /// The day with this number in its year, from 1.
    init?(year: Int, ordinal: Int) {
        self.init(daysSince2001: Self.start(ofMonth: 1, year: year) + ordinal - 1)
        guard self.year == year else { return nil }
    }

    /// A day of an ISO week, from 1 for Monday. A week belongs to the year that has its Thursday.
    init?(year: Int, week: Int, weekday: Int) {
        guard 1...7 ~= weekday, let fourth = CivilDay(year: year, month: 1, day: 4).weekday,
            let thursday = CivilDay(year: year, ordinal: week * 7 - fourth)?.daysSince2001
        else { return nil }
        self.init(daysSince2001: thursday + weekday - 4)
    }

    /// Returns nil outside the years 0 to 9999.
    init?(daysSince2001 days: Int) {
        guard Self.start(ofMonth: 1, year: 0)..<Self.start(ofMonth: 1, year: 10_000) ~= days else { return nil }
        var year = 2002 + Int(Double(days) / 365.2425)
        while Self.start(ofMonth: 1, year: year) > days { year -= 1 }
        let month = (1...12).last { Self.start(ofMonth: $0, year: year) <= days } ?? 1
        self.init(year: year, month: month, day: days - Self.start(ofMonth: month, year: year) + 1)
    }
}

/// A time on the clock. The fraction is kept apart, so that it is rounded only once.
struct TimeOfDay {
    private(set) var seconds: Int = 0
    private(set) var fraction: Double = 0

    /// Midnight.
    init() {}

    /// Allows a leap second, and 24:00 for the end of the day.
    init(hour: Int, minute: Int, second: Int, fraction: Double = 0) throws(DateProblem) {
        guard hour < 24 || hour == 24 && minute + second == 0, minute < 60, second <= 60 else { throw .nonexistent }
        self.seconds = hour * 3600 + minute * 60 + second
        self.fraction = fraction
    }
}
