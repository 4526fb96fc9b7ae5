import Foundation
import StreamDecode

/// Input on which a careless parser or decoder is quadratic.
struct WorstCase {
    /// Asks for each object's last key first, so that every level is skipped and then read again.
    private struct Backwards: Decodable {
        let last: Int
        let inner: [Backwards]
    }

    private struct LastKey: Decodable {
        let last: Int
    }

    /// Reads an object by key, from its last member to its first.
    private struct Reversed: Decodable {
        init(from decoder: any Decoder) throws {
            let container = try decoder.container(keyedBy: DynamicKey.self)
            for key in container.allKeys.reversed() { _ = try container.decode(Int.self, forKey: key) }
        }
    }

    let name: String
    let count: Int
    let text: (Int) -> String
    let decode: (Data) throws -> Any

    static var all: [WorstCase] {
        let keys = { (count: Int) in "{" + (0..<count).map { "\"key\($0)\":\($0)," }.joined() + "\"last\":0}" }
        return [
            WorstCase(
                name: "a long string in 4 kB chunks", count: 100_000_000, text: { "[\"" + "a" * $0 + "\"]" },
                decode: pushed),
            WorstCase(
                name: "a string of escapes in 4 kB chunks", count: 10_000_000, text: { "[\"" + #"\""# * $0 + "\"]" },
                decode: pushed),
            WorstCase(
                name: "many keys, as entries", count: 1_000_000, text: keys, decode: whole(OrderedEntries<Int>.self)),
            WorstCase(
                name: "many keys, as a dictionary", count: 1_000_000, text: keys, decode: whole([String: Int].self)),
            WorstCase(name: "many keys, the last one read", count: 1_000_000, text: keys, decode: whole(LastKey.self)),
            WorstCase(name: "many keys, read in reverse", count: 1_000_000, text: keys, decode: whole(Reversed.self)),
            WorstCase(
                name: "a number of many digits", count: 1_000_000, text: { "0." + "1234567890" * ($0 / 10) },
                decode: whole(Double.self)),
            WorstCase(
                name: "deep and wide nesting", count: 2000, text: { "[" + ("[" * 500 + "]" * 500 + ",") * $0 + "0]" },
                decode: whole(JSONValue.self)),
            WorstCase(
                name: "deep, large, and read out of order", count: 250,
                text: { (#"{"pad":[\#("1," * 50_000)1],"inner":["#) * $0 + #"],"last":1}"# * $0 },
                decode: whole(Backwards.self)),
            WorstCase(
                name: "a trailing comma in each record", count: 1_000_000, text: { "[" + "[1,]," * $0 + "]" },
                decode: whole([[Int]].self)),
        ]
    }

    func run(_ input: BenchInput) throws -> Any { try decode(input.data()) }

    private static func whole(_ type: (some Decodable).Type) -> (Data) throws -> Any {
        { try StreamDecoder().onOneCore.decode(type, from: $0) }
    }

    private static func pushed(_ data: Data) throws -> Any {
        let decoder = StreamDecoder().pushElements(String.self)
        return try stride(from: 0, to: data.count, by: 4096).flatMap {
            try decoder.feed(data[$0..<min($0 + 4096, data.count)])
        } + decoder.finish()
    }
}

private func * (text: String, count: Int) -> String {
    String(repeating: text, count: count)
}
