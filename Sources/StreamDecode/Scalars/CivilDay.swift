/// A day of the Gregorian calendar, extended backwards as ISO 8601 does, in the years 0 to 9999.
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

    /// The first day of a month, as days since 2001. Month 13 is the next January.
    private static func start(ofMonth month: Int, year: Int) -> Int {
        // Years that start in March end with their leap day. 400 more of them keep every division positive.
        let years = year + 400 - (month <= 2 ? 1 : 0)
        let monthsSinceMarch = (month + 9) % 12
        return years * 365 + years / 4 - years / 100 + years / 400 + (monthsSinceMarch * 153 + 2) / 5 - 876_888
    }
}

extension CivilDay {
    /// Returns nil outside the years 0 to 9999.
    init?(daysSince2001 days: Int) {
        guard Self.start(ofMonth: 1, year: 0)..<Self.start(ofMonth: 1, year: 10_000) ~= days else { return nil }
        var year = 2002 + Int(Double(days) / 365.2425)
        while Self.start(ofMonth: 1, year: year) > days { year -= 1 }
        let month = (1...12).last { Self.start(ofMonth: $0, year: year) <= days } ?? 1
        self.init(year: year, month: month, day: days - Self.start(ofMonth: month, year: year) + 1)
    }
}
