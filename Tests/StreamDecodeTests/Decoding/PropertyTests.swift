import Foundation
import StreamDecode
import Testing

/// Random documents, read by random models.
@Suite struct PropertyTests {
    /// A model whose every step is drawn from a seed, so that both decoders meet the same one.
    private struct RandomModel: Decodable, Equatable {
        static let seedKey = CodingUserInfoKey(rawValue: "seed")!
        var log: [String] = []

        init(from decoder: any Decoder) throws {
            let path = decoder.codingPath.map(\.stringValue).joined()
            var random = SeededRandom(
                path.utf8.reduce(decoder.userInfo[Self.seedKey] as! Int) { ($0 * 31 + Int($1)) % 1_000_003 })
            if let object = try? decoder.container(keyedBy: DynamicKey.self) {
                for _ in 0..<random.int(0...5) {
                    let key = DynamicKey(random.pick(PropertyTests.names))
                    switch random.int(0...5) {
                    case 0: note { try object.decode(Int.self, forKey: key) }
                    case 1: note { try object.decodeIfPresent(String.self, forKey: key) }
                    case 2: note { object.allKeys.map(\.stringValue).sorted() + ["\(object.contains(key))"] }
                    case 3: note { try object.decodeIfPresent([RandomModel].self, forKey: key) }
                    default: note { try object.decode(RandomModel.self, forKey: key) }
                    }
                }
            } else if var array = try? decoder.unkeyedContainer() {
                var saved = array
                for _ in 0..<random.int(0...8) {
                    switch random.int(0...6) {
                    case 0: note { try array.decode(Double.self) }
                    case 1: note { try array.decodeNil() }
                    case 2: note { [array.count, array.currentIndex, array.isAtEnd ? 1 : 0] }
                    case 3: swap(&saved, &array)
                    default: note { try array.decode(RandomModel.self) }
                    }
                }
            } else {
                note { try JSONValue(from: decoder) }
            }
        }

        private mutating func note<Value: Equatable>(_ body: () throws -> Value) {
            let outcome = Outcome(body)
            switch outcome.failure {
            // Inside a model, Foundation throws an error of its own for a number that does not fit.
            case .dataCorrupted, .other("JSONError"): log.append("corrupted")
            default: log.append("\(outcome)")
            }
        }
    }

    static let names = ["a", "b", "long_key_name_number_1", "longKeyNameNumber1", "é", "a_b", "aB", ""]

    static func document(_ random: inout SeededRandom, depth: Int = 4) -> String {
        let space = random.pick(["", "", " ", "\r\n\t"])
        switch random.int(depth == 4 ? 3...6 : depth > 0 ? 0...6 : 0...2) {
        case 0: return random.pick(["null", "true", "false"])
        case 1: return random.pick(["0", "-12", "3.25", "1234567890123"])
        case 2: return random.pick([#""""#, #""text""#, #""a\"b\\""#, #""\u00e9\uD83D\uDE00""#, #""北京, ]}""#])
        case 3, 4:
            return "["
                + (0..<random.int(0...5)).map { _ in space + document(&random, depth: depth - 1) }.joined(
                    separator: ",") + "]"
        default:
            let members = (0..<random.int(0...6)).map { _ in
                "\"\(random.pick(names + [#"\u0061"#]))\"\(space):\(space)\(document(&random, depth: depth - 1))"
            }
            return "{" + members.joined(separator: ",") + space + "}"
        }
    }

    @Test(arguments: 0..<8, ParserKind.all) func randomModelsMatchFoundation(batch: Int, parser: ParserKind) {
        for seed in batch * 100..<(batch + 1) * 100 {
            var random = SeededRandom(seed)
            let json = Self.document(&random)
            let oracle = JSONDecoder()
            oracle.userInfo[RandomModel.seedKey] = seed
            oracle.keyDecodingStrategy = seed % 3 == 0 ? .convertFromSnakeCase : .useDefaultKeys
            let decoder = StreamDecoder().with {
                $0.parser = parser
                ($0.userInfo, $0.keyDecodingStrategy) = (oracle.userInfo, oracle.keyDecodingStrategy)
            }
            let expected = Outcome { try oracle.decode(RandomModel.self, from: Data(json.utf8)) }
            let small = decoder.shrunk(chunk: random.int(1...50), window: random.int(0...60), threads: seed % 2 == 0)
            #expect(Outcome { try decoder.decode(RandomModel.self, from: .string(json)) } == expected, "seed \(seed)")
            #expect(Outcome { try small.decode(RandomModel.self, from: .string(json)) } == expected, "seed \(seed)")
            let chunks = random.split(json.bytes, longest: 20)
            #expect(Outcome { try small.decode(RandomModel.self, from: .chunks(chunks)) } == expected, "seed \(seed)")
        }
    }

    @Test(arguments: ParserKind.all) func everyPrefixIsTruncatedAndYieldsOnlyTrueRecords(parser: ParserKind) throws {
        for seed in 0..<12 {
            var random = SeededRandom(seed)
            let bytes = ("[" + (0..<4).map { _ in Self.document(&random, depth: 2) }.joined(separator: ",") + ",12345]")
                .bytes
            let whole = try StreamDecoder().decode([JSONValue].self, from: Data(bytes))
            for length in 1..<bytes.count {
                let decoder = StreamDecoder.lenient.shrunk(chunk: random.int(1...300)).with { $0.parser = parser }
                let prefix = Data(bytes[..<length])
                let error = errorOf { try decoder.decode([JSONValue].self, from: prefix) }?.syntax
                #expect(error?.kind == .truncated && error?.byteOffset == length)
                let stream = StreamResult { try decoder.elements(JSONValue.self, from: .data(prefix)) }
                #expect(stream.failure == .syntax(.truncated) && whole.starts(with: stream.records))
            }
        }
    }
}
