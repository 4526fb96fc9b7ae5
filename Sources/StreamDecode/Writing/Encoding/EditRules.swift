#if FULL_FOUNDATION
import Foundation
#else
import FoundationEssentials
#endif

/// How the value of an `Editable` is written: for the decoder that has read it, and in one way only, so that two texts can
/// be compared.
///
/// A date or number that cannot be written for that decoder becomes a mark, and is an error only if it has changed.
struct EditRules: Sendable {
    static var mark: String { "\u{0}unwritable " }

    /// How a string that starts with the mark starts in JSON.
    static let quotedMark: [UInt8] = mark.quotedAsJSON.utf8.dropLast()

    /// The decoder's rules that rename a key at every depth.
    let renames: [KeyRule]
    /// Nil if the decoder names none.
    let dateMethod: DateStrategy.Method?

    func write(_ date: Date, to session: EncodingSession) throws {
        let method: DateStrategy.Method =
            switch session.trail.dateForm(coderNamesOne: dateMethod != nil) {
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
