extension DateScanner {
    /// `09:30`, `093000.5` or `9:30:00 PM`.
    ///
    /// - Parameter mayBeHourAlone: Whether `09` is a time, as it is after ISO 8601's `T`.
    mutating func time(mayBeHourAlone: Bool = false) throws(DateProblem) -> TimeOfDay {
        guard var hour = number(digits: isAt(":", ahead: 1) ? 1...1 : 2...2) else { throw .unrecognised }
        let hasColons = take(":")
        guard let minute = number(digits: 2...2) else {
            guard mayBeHourAlone, !hasColons else { throw .unrecognised }
            return try TimeOfDay(hour: hour, minute: 0, second: 0)
        }
        let hasSeconds = hasColons ? take(":") : digitCount > 0
        guard let second = hasSeconds ? number(digits: 2...2) : 0 else { throw .unrecognised }
        // A fraction of a minute is left for the caller to refuse.
        let fraction = hasSeconds ? fraction() ?? 0 : 0
        try takeHalfOfDay(for: &hour)
        return try TimeOfDay(hour: hour, minute: minute, second: second, fraction: fraction)
    }

    /// The seconds that the zone is ahead of UTC, or nil if none follows.
    mutating func zone() throws(DateProblem) -> Int? {
        if take("Z") || take("z") {
            _ = isAtEnd || take(from: "[", through: UInt8(ascii: "]"))
            return 0
        }
        var rest = self
        rest.takeSpaces()
        let isNamed = rest.isAtLetter && rest.take(wordAmong: "utc", "gmt", "ut", "z")
        guard let offset = try rest.offset() ?? (isNamed ? 0 : nil) else {
            if rest.takeZoneAbbreviation() { throw .namedZone }
            return nil
        }
        self = rest
        guard !isAtEnd else { return offset }
        // Go, JavaScript and Java follow the offset with the zone's name.
        rest.takeSpaces()
        if !isNamed && rest.takeZoneAbbreviation() || rest.take(from: "(", through: UInt8(ascii: ")"))
            || rest.take(from: "[", through: UInt8(ascii: "]"))
        {
            self = rest
        }
        return offset
    }

    private mutating func offset() throws(DateProblem) -> Int? {
        guard let sign = sign() else { return nil }
        guard let hours = number(digits: digitCount == 1 ? 1...1 : 2...2),
            let minutes = take(":") || digitCount > 0 ? number(digits: 2...2) : 0
        else { throw .unrecognised }
        guard hours < 24, minutes < 60 else { throw .nonexistent }
        return sign * (hours * 3600 + minutes * 60)
    }

    /// A word such as CET.
    private mutating func takeZoneAbbreviation() -> Bool {
        word { 3...5 ~= $0.count ? true : nil } ?? false
    }

    private mutating func takeHalfOfDay(for hour: inout Int) throws(DateProblem) {
        guard !isAtEnd, !isAt("Z") else { return }
        var rest = self
        rest.takeSpaces()
        guard rest.isAtLetter, let added = rest.word({ $0 == "am" ? 0 : $0 == "pm" ? 12 : nil }) else { return }
        guard 1...12 ~= hour else { throw .nonexistent }
        (self, hour) = (rest, hour % 12 + added)
    }
}
