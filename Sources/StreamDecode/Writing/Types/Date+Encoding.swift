#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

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
