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
        switch session.trail.dateForm(coderNamesOne: named != nil) {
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
