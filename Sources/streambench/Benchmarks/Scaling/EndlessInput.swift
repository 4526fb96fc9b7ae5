import Foundation
import StreamDecode

/// Input that goes on until one of the default limits stops it.
struct EndlessInput {
    let name: String
    let start: String
    let repeated: String

    static let all: [EndlessInput] = [
        EndlessInput(name: "opening brackets", start: "", repeated: "["),
        EndlessInput(name: "a string", start: "[\"", repeated: "a"),
        EndlessInput(name: "a number", start: "[", repeated: "1"),
        EndlessInput(name: "a record", start: "[[", repeated: #""some sixteen bytes","#),
    ]

    func feedUntilRefused() throws -> (bytes: Int, kind: JSONSyntaxError.Kind) {
        let decoder = StreamDecoder().pushElements(JSONValue.self)
        let chunk = Data(String(repeating: repeated, count: 4096 / repeated.utf8.count).utf8)
        var bytes = 0
        do {
            _ = try decoder.feed(Data(start.utf8))
            while bytes < 1 << 30 {
                bytes += chunk.count
                _ = try decoder.feed(chunk)
            }
        } catch DecodingError.dataCorrupted(let context) {
            if let error = context.underlyingError as? JSONSyntaxError { return (bytes, error.kind) }
        }
        throw RunError("\(name): no limit stopped it.")
    }
}
