#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Decodes a date by the strategy that holds for it.
final class DateDecoder: TypeDecoder<Date> {
    override var readsDate: Bool { true }

    override func emptyValue(blank: () -> Node) -> Date? { Date(timeIntervalSinceReferenceDate: 0) }

    override func read(_ node: Node) throws -> Date {
        guard node.kind != .null else { throw node.mismatch(Date.self, wanted: name) }
        if case .date(let date) = node.standIn { return date }
        if node.facts.contains(.isExtendedDate) { return try extended(node) }
        switch DateForm(at: node) {
        case .declared(let method): return try read(node, by: method)
        case .iso8601:
            // A number is Unix time to a `Mapper`, and counts from 2001 for the `Decodable` models inside it.
            let isAutomatic = node.leniency.contains(.guessesDates) || node.token.withNumber { $0 } == nil
            return try isAutomatic ? foreignDate(ifNamedFor: node) ?? automatic(node, order: nil) : deferred(node)
        case .ofCoder, .deferredToDate:
            return try node.session.rules.dateStrategy.method.map { try read(node, by: $0) } ?? deferred(node)
        }
    }

    private func deferred(_ node: Node) throws -> Date {
        try node.foreignContainer()?.decode(Date.self) ?? read(node, by: .deferredToDate)
    }

    private func read(_ node: Node, by method: DateStrategy.Method) throws -> Date {
        switch method {
        case .automatic(let order): return try automatic(node, order: order)
        case .deferredToDate: return Date(timeIntervalSinceReferenceDate: try node.scalar())
        case .secondsSince1970: return Date(timeIntervalSince1970: try node.scalar())
        case .millisecondsSince1970: return Date(timeIntervalSince1970: try node.scalar() / 1000)
        case .iso8601: return try iso8601(node)
        case .day: return try day(node)
        #if FULL_FOUNDATION
        case .formatted(let formatter): return try node.session.attempt { try formatted(node, by: formatter) }
        #endif
        case .custom(let decode): return try node.session.attempt { try decode(node) }
        }
    }

    override func reshape(_ node: Node, as role: WantedValue.Role) throws -> Date? {
        guard let (seconds, nanoseconds) = try node.timestamp(),
            let date = try? DateNumber.date(seconds: seconds, nanoseconds: nanoseconds)
        else { return try super.reshape(node, as: role) }
        node.report(.converted, expected: name, action: "read as a timestamp")
        return date
    }

    private func iso8601(_ node: Node) throws -> Date {
        if node.kind == .string, let date = DateText.commonISO8601(node.token.bytes) { return date }
        let text = try node.string(for: Date.self)
        guard let date = try? Date.ISO8601FormatStyle().parse(text) else {
            throw node.corrupted("Expected date string to be ISO8601-formatted.")
        }
        return date
    }

    private func day(_ node: Node) throws -> Date {
        let shape = try node.string(for: Date.self).utf8.lazy.map { $0.isDigit ? UInt8(ascii: "0") : $0 }
        guard shape.elementsEqual("0000-00-00".utf8) else {
            throw node.corrupted("Expected a day in the form YYYY-MM-DD.")
        }
        return try text(node, order: nil)
    }

    #if FULL_FOUNDATION
    private func formatted(_ node: Node, by formatter: DateFormatter) throws -> Date {
        guard let date = formatter.date(from: try node.scalar()) else {
            throw node.corrupted("Date string does not match format expected by formatter.")
        }
        return date
    }
    #endif

    private func automatic(_ node: Node, order: DateStrategy.Order?) throws -> Date {
        let isQuoted = node.kind == .string
        let number = node.token.withNumber { number in
            Result { () throws(DateProblem) in try DateNumber.automatic(number, isQuoted: isQuoted) }
        }
        guard let (date, isUnixTime) = try number.map({ try value(of: $0, at: node) }) else {
            return try text(node, order: order)
        }
        if isUnixTime {
            node.report(.unixTime, expected: name, action: "read as Unix time")
        } else if !isQuoted {
            node.report(.converted, expected: name, action: "read as a compact date")
        }
        return date
    }

    /// MongoDB's `$date`, whatever the strategy.
    private func extended(_ node: Node) throws -> Date {
        guard node.kind == .number || node.facts.contains(.isExtendedNumber) else {
            return try automatic(node, order: nil)
        }
        guard let count = node.token.withNumber(Double.nearest) else { throw refusal(of: node, for: .outOfRange) }
        return try value(of: Result { () throws(DateProblem) in try DateNumber.date(milliseconds: count) }, at: node)
    }

    private func text(_ node: Node, order: DateStrategy.Order?) throws -> Date {
        guard node.kind == .string else { throw node.mismatch(Date.self, wanted: name) }
        let result = node.token.text.withUnescapedBytes { bytes in
            Result { () throws(DateProblem) in try DateText.automatic(bytes, order: order) }
        }
        return try value(of: result, at: node)
    }

    private func value<Value>(of result: Result<Value, DateProblem>, at node: Node) throws -> Value {
        do { return try result.get() } catch { throw refusal(of: node, for: error) }
    }

    private func refusal(of node: Node, for problem: DateProblem) -> DecodingError {
        node.corrupted("The date \(problem.explanation).")
    }

    /// The date by another decoder's strategy, unless that seems to be the default that nobody chose.
    private func foreignDate(ifNamedFor node: Node) throws -> Date? {
        let date = try? node.foreignContainer()?.decode(Date.self)
        return date?.timeIntervalSinceReferenceDate == Double.exact(node.token) ? nil : date
    }
}
