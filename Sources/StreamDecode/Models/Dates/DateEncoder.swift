#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// Writes a date so that the strategy which holds for it reads it back.
final class DateEncoder: TypeEncoder<Date> {
    override func write(_ date: Date, to session: EncodingSession) throws {
        if let edit = session.rules.edit { return try edit.write(date, to: session) }
        let named = session.rules.dateStrategy
        switch DateForm(at: session.trail, coderNamesOne: named != nil) {
        case .declared(let method): try session.writeModel { try date.encode(to: $0, readableBy: method) }
        case .iso8601: try session.writeModel { try date.encode(to: $0, readableBy: .automatic(nil)) }
        case .ofCoder, .deferredToDate: try write(date, by: named, to: session)
        }
    }

    private func write(_ date: Date, by named: JSONEncoder.DateEncodingStrategy?, to session: EncodingSession) throws {
        #if FULL_FOUNDATION
        if let formatter = named?.formatter { return try session.tokens.write(formatter.string(from: date)) }
        #endif
        if case .iso8601 = named {
            try session.tokens.write(date.foundationISO8601)
        } else if case .secondsSince1970 = named {
            try write(count: date.timeIntervalSince1970, to: session)
        } else if case .millisecondsSince1970 = named {
            try write(count: date.timeIntervalSince1970 * 1000, to: session)
        } else if case .custom(let encode) = named {
            try session.writeModel { try encode(date, $0) }
        } else {
            try session.write(date.timeIntervalSinceReferenceDate)
        }
    }

    /// As in Foundation, the strategy for numbers that are not finite does not apply.
    private func write(count: Double, to session: EncodingSession) throws {
        guard count.isFinite else { throw session.refusal(ofNonFinite: count) }
        try session.tokens.write(finite: count)
    }
}

extension JSONEncoder.DateEncodingStrategy {
    /// ISO 8601 in UTC, with as many digits of the second as ``DateStrategy/automatic`` needs to read back the same `Date`.
    public static var automatic: JSONEncoder.DateEncodingStrategy {
        .custom { date, encoder in try date.encode(to: encoder, readableBy: .automatic(nil)) }
    }
}

extension EditRules {
    fileprivate func write(_ date: Date, to session: EncodingSession) throws {
        let method: DateStrategy.Method =
            switch DateForm(at: session.trail, coderNamesOne: dateMethod != nil) {
            case .declared(let method): method
            case .iso8601: .automatic(nil)
            case .ofCoder, .deferredToDate: dateMethod ?? .deferredToDate
            }
        guard keeps(date, by: method), (try? session.writeModel { try date.encode(to: $0, readableBy: method) }) != nil
        else {
            return try session.tokens.write(Self.mark + "\(date.timeIntervalSinceReferenceDate)")
        }
    }

    private func keeps(_ date: Date, by method: DateStrategy.Method) -> Bool {
        #if FULL_FOUNDATION
        if case .formatted(let formatter) = method { return formatter.date(from: formatter.string(from: date)) == date }
        #endif
        return true
    }
}
