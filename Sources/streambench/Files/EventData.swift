import Foundation
import StreamDecode

/// The JSON in server-sent events.
enum EventData {
    /// What many providers send last, which is no JSON.
    static let last: String = "[DONE]"

    /// Calls `body` with the data of each event, until it returns false. A lenient decoder passes over what is no JSON.
    static func forEach(in source: JSONSource, decoder: StreamDecoder, _ body: (Data) throws -> Bool) throws {
        let events = try decoder.stream(.serverSentEvents(), from: source)
        var (number, skipped) = (0, 0)
        defer {
            if skipped > 0 { Console.note("streambench: passed over \(skipped.grouped) events that hold no JSON.") }
        }
        while let event = try events.next() {
            number += 1
            guard event.data != last, !event.data.allSatisfy(\.isWhitespace) else { continue }
            let json: RawJSON
            do { json = try event.decode(RawJSON.self) } catch {
                guard decoder.leniency.isEmpty else {
                    skipped += 1
                    continue
                }
                throw RunError(
                    "in event \(number): \(JSONDiagnostic(error))", hint: "--lenient passes over such events.")
            }
            guard try body(json.data) else { return }
        }
    }
}
