import Foundation

/// Decodes a date by the strategy that holds for it.
final class DatePlan: Plan<Date> {
    override func emptyValue(blank: () -> Node) -> Date? { Date(timeIntervalSinceReferenceDate: 0) }

    override func read(_ node: Node) throws -> Date {
        guard node.kind != .null else { throw node.mismatch(Date.self, wanted: name) }
        let fieldMethod = node.mode.contains(.usesFieldDates) ? node.session.fieldDateStrategy?.strategy.method : nil
        if fieldMethod == nil, let date = try foreignDate(node) { return date }
        switch fieldMethod ?? node.session.rules.dateStrategy.method {
        case nil where node.mode.contains(.guessesDates), .automatic: return try automatic(node)
        case nil, .deferredToDate: return Date(timeIntervalSinceReferenceDate: try node.scalar())
        case .secondsSince1970: return Date(timeIntervalSince1970: try node.scalar())
        case .millisecondsSince1970: return Date(timeIntervalSince1970: try node.scalar() / 1000)
        case .iso8601: return try iso8601(node)
        case .custom(let decode): return try node.session.attempt { try decode(node) }
        }
    }

    private func iso8601(_ node: Node) throws -> Date {
        if node.kind == .string, let date = DateText.commonISO8601(node.token.bytes) { return date }
        let text = try node.string(for: Date.self)
        guard let date = try? Date.ISO8601FormatStyle().parse(text) else {
            throw node.corrupted("Expected date string to be ISO8601-formatted.")
        }
        return date
    }

    private func automatic(_ node: Node) throws -> Date {
        let token = node.token
        if let number = token.withNumber(Double.nearest) {
            node.report(.unixTime, expected: name, action: "read as Unix time")
            return DateText.unixTime(number)
        }
        guard token.kind == .string else { throw node.mismatch(Date.self, wanted: name) }
        switch token.text.withUnescapedBytes({ bytes in
            Result { () throws(DateText.Problem) in try DateText.automatic(bytes) }
        }) {
        case .success(let date): return date
        case .failure(let problem): throw node.corrupted("The date \(node.excerpt ?? "") \(problem.explanation).")
        }
    }

    /// The date by another decoder's strategy, unless that seems to be the unchosen default and ours is automatic.
    private func foreignDate(_ node: Node) throws -> Date? {
        guard let container = try node.foreignContainer() else { return nil }
        guard node.mode.contains(.guessesDates) else { return try container.decode(Date.self) }
        let date = try? container.decode(Date.self)
        return date?.timeIntervalSinceReferenceDate == Double.exact(node.token) ? nil : date
    }
}
