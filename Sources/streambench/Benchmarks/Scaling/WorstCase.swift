import Foundation
import StreamDecode

/// Input on which a careless parser or decoder is quadratic.
enum WorstCase: String, CaseIterable {
    case longString, escapes, entries, dictionary, lastKey, reversedKeys, digits, deepAndWide, outOfOrder,
        trailingCommas

    /// How a case is made and read.
    struct Recipe {
        let title: String
        /// The larger of the two sizes, as `text` counts it.
        let count: Int
        let text: (Int) -> String
        let decode: (Data, StreamDecoder) throws -> Any
    }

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

    static let group: String = "worst"

    var recipe: Recipe {
        let keys = { (count: Int) in "{" + (0..<count).map { "\"key\($0)\":\($0)," }.joined() + "\"last\":0}" }
        return switch self {
        case .longString:
            Recipe(
                title: "a long string in 4 kB chunks", count: 100_000_000, text: { "[\"" + "a" * $0 + "\"]" },
                decode: pushed)
        case .escapes:
            Recipe(
                title: "a string of escapes in 4 kB chunks", count: 10_000_000, text: { "[\"" + #"\""# * $0 + "\"]" },
                decode: pushed)
        case .entries:
            Recipe(
                title: "many keys, as entries", count: 1_000_000, text: keys, decode: whole(OrderedEntries<Int>.self))
        case .dictionary:
            Recipe(title: "many keys, as a dictionary", count: 1_000_000, text: keys, decode: whole([String: Int].self))
        case .lastKey:
            Recipe(title: "many keys, the last one read", count: 1_000_000, text: keys, decode: whole(LastKey.self))
        case .reversedKeys:
            Recipe(title: "many keys, read in reverse", count: 1_000_000, text: keys, decode: whole(Reversed.self))
        case .digits:
            Recipe(
                title: "a number of many digits", count: 1_000_000, text: { "0." + "1234567890" * ($0 / 10) },
                decode: whole(Double.self))
        case .deepAndWide:
            Recipe(
                title: "deep and wide nesting", count: 2000, text: { "[" + ("[" * 500 + "]" * 500 + ",") * $0 + "0]" },
                decode: whole(JSONValue.self))
        case .outOfOrder:
            Recipe(
                title: "deep, large, and read out of order", count: 250,
                text: { (#"{"pad":[\#("1," * 50_000)1],"inner":["#) * $0 + #"],"last":1}"# * $0 },
                decode: whole(Backwards.self))
        case .trailingCommas:
            Recipe(
                title: "a trailing comma in each record", count: 1_000_000, text: { "[" + "[1,]," * $0 + "]" },
                decode: whole([[Int]].self))
        }
    }

    func run(_ data: Data, _ decoder: StreamDecoder) throws -> Any { try recipe.decode(data, decoder.onOneCore) }

    private func whole(_ type: (some Decodable).Type) -> (Data, StreamDecoder) throws -> Any {
        { try $1.decode(type, from: $0) }
    }

    private func pushed(_ data: Data, _ decoder: StreamDecoder) throws -> Any {
        let push = decoder.pushElements(String.self)
        return try stride(from: 0, to: data.count, by: 4096).flatMap {
            try push.feed(data[$0..<min($0 + 4096, data.count)])
        } + push.finish()
    }
}

private func * (text: String, count: Int) -> String {
    String(repeating: text, count: count)
}
