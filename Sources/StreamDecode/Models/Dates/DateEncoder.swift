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

extension Date {
    /// Writes the date in the form that `method` reads, as exactly as that form allows.
    func encode(to encoder: any Encoder, readableBy method: DateStrategy.Method) throws {
        var container = encoder.singleValueContainer()
        switch method {
        case .automatic: try container.encode(iso8601(at: encoder))
        case .deferredToDate: try container.encode(timeIntervalSinceReferenceDate)
        case .secondsSince1970: try container.encode(timeIntervalSince1970)
        case .millisecondsSince1970: try container.encode(milliseconds)
        case .day:
            guard timeIntervalSinceReferenceDate.truncatingRemainder(dividingBy: 86_400) == 0 else {
                throw invalid(
                    at: encoder, "The strategy .day would lose the time of a date that is not midnight in UTC.")
            }
            try container.encode(String(iso8601(at: encoder).prefix(10)))
        #if FULL_FOUNDATION
        case .formatted(let formatter): try container.encode(formatter.string(from: self))
        #endif
        case .iso8601:
            // Foundation's calendar is Julian before 1582, and it reads nine digits of a fraction at most.
            let exact = try iso8601(at: encoder)
            let texts = [foundationISO8601, exact, exact.dropLast().prefix(29) + "Z"]
            try container.encode(closest(of: texts))
        case .custom(let decode):
            // A closure cannot be reversed, but it can be shown the usual forms.
            let texts = [try iso8601(at: encoder), formatted(.iso8601), formatted(.iso8601.year().month().day())]
            let numbers = [timeIntervalSince1970, milliseconds, timeIntervalSinceReferenceDate].map { JSONNumber($0) }
            let forms = texts.map(JSONValue.string) + numbers.map(JSONValue.number)
            guard let form = forms.first(where: { Self.read($0, by: .custom(decode)) == self }) else {
                throw invalid(
                    at: encoder, "The model's .custom date strategy reads neither ISO 8601 nor Unix time back.")
            }
            try container.encode(form)
        }
    }

    /// The product is rounded, so it or a neighbour gives the date back, if any number does.
    private var milliseconds: Double {
        let product = timeIntervalSince1970 * 1000
        return [product.rounded(), product, product.nextUp, product.nextDown]
            .first { Date(timeIntervalSince1970: $0 / 1000) == self } ?? product
    }

    private func iso8601(at encoder: any Encoder) throws -> String {
        guard let exactISO8601 else { throw invalid(at: encoder, "ISO 8601 has only the years 0 to 9999.") }
        return exactISO8601
    }

    private func closest(of texts: [String]) -> String {
        func error(_ text: String) -> TimeInterval {
            Self.read(.string(text), by: .iso8601).map { abs($0.timeIntervalSince(self)) } ?? .infinity
        }
        return texts.min { error($0) < error($1) } ?? texts[0]
    }

    private static func read(_ value: JSONValue, by strategy: DateStrategy) -> Date? {
        var decoder = StreamDecoder()
        decoder.dateDecodingStrategy = strategy
        return try? value.decode(Date.self, decoder: decoder)
    }

    private func invalid(at encoder: any Encoder, _ message: String) -> EncodingError {
        .invalidValue(self, EncodingError.Context(codingPath: encoder.codingPath, debugDescription: message))
    }
}
