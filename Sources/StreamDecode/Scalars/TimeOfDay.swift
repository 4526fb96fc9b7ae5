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
