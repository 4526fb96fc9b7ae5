#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// How dates are read: the strategies of `JSONDecoder`, and ``automatic``.
///
/// A model's strategy also decides how its dates are written, which is as exactly as the form allows. ISO 8601 has only
/// the years 0 to 9999, and ``iso8601`` has no decimals for a whole second. A custom strategy that reads neither ISO
/// 8601 nor Unix time makes writing throw. Where dates are text, an enum that tries `String` and `Date` in turn cannot
/// tell them apart.
public struct DateStrategy: Sendable {
    /// Which comes first in a date such as `03/04/2021`.
    public enum Order: Hashable, Sendable {
        /// The 3rd of April.
        case dayFirst
        /// March the 4th.
        case monthFirst
    }

    enum Method: Sendable {
        case deferredToDate, secondsSince1970, millisecondsSince1970, iso8601, day
        case automatic(Order?)
        #if FULL_FOUNDATION
        case formatted(DateFormatter)
        #endif
        case custom(@Sendable (any Decoder) throws -> Date)
    }

    /// Nil when nobody chose. `DateForm` says what holds then.
    let method: Method?

    static var unnamed: DateStrategy { DateStrategy(method: nil) }

    /// Seconds since 2001, as `Date` encodes itself.
    public static var deferredToDate: DateStrategy { DateStrategy(method: .deferredToDate) }
    /// Seconds since 1970.
    public static var secondsSince1970: DateStrategy { DateStrategy(method: .secondsSince1970) }
    /// Milliseconds since 1970.
    public static var millisecondsSince1970: DateStrategy { DateStrategy(method: .millisecondsSince1970) }
    /// ISO 8601, as `JSONDecoder` reads it.
    public static var iso8601: DateStrategy { DateStrategy(method: .iso8601) }

    /// A day such as `2021-03-04`, which stands for its midnight in UTC. Writing a date at any other time throws.
    public static var day: DateStrategy { DateStrategy(method: .day) }

    /// Any form that can mean only one instant: ISO 8601, the dates of HTTP, SQL and .NET, English month names,
    /// `14.03.2021`, and Unix time from seconds to nanoseconds. Without a zone the time is UTC.
    ///
    /// A count is milliseconds from a magnitude of 1e11, microseconds from 1e15 to 4.2e15, and nanoseconds from 1e18 to
    /// 4.2e18. It is reported as a repair, because a default `JSONEncoder` counts from 2001. A number of 8 or 14 digits
    /// is a compact date if its year is 1900 to 2100. These are errors: a number of four digits, a string such as
    /// `"202103040506"`, a day or weekday that does not exist, and a count past the year 9999.
    public static var automatic: DateStrategy { DateStrategy(method: .automatic(nil)) }

    /// The forms of ``automatic``, and dates such as `03/04/2021` in the given order.
    public static func automatic(order: Order) -> DateStrategy { DateStrategy(method: .automatic(order)) }

    #if FULL_FOUNDATION
    /// A string in the formatter's format.
    public static func formatted(_ formatter: DateFormatter) -> DateStrategy {
        DateStrategy(method: .formatted(formatter))
    }
    #endif

    /// Whatever the closure reads.
    @preconcurrency
    public static func custom(_ decode: @escaping @Sendable (any Decoder) throws -> Date) -> DateStrategy {
        DateStrategy(method: .custom(decode))
    }
}

extension DateStrategy {
    /// Creates the strategy that behaves like Foundation's.
    public init(_ strategy: JSONDecoder.DateDecodingStrategy) {
        #if FULL_FOUNDATION
        if let formatter = strategy.formatter {
            self = .formatted(formatter)
            return
        }
        #endif
        if case .deferredToDate = strategy {
            self = .deferredToDate
        } else if case .secondsSince1970 = strategy {
            self = .secondsSince1970
        } else if case .millisecondsSince1970 = strategy {
            self = .millisecondsSince1970
        } else if case .iso8601 = strategy {
            self = .iso8601
        } else if case .custom(let decode) = strategy {
            self = .custom(decode)
        } else {
            self = .custom {
                throw DecodingError.dataCorrupted(Location(codingPath: $0.codingPath).context("Unknown date strategy."))
            }
        }
    }
}
