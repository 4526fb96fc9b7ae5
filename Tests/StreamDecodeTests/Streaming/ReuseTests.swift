import Foundation
import Testing

@testable import StreamDecode

private struct Event: Codable, Equatable {
    var eventId: Int?
    var at: Date?
    var tags: [String]?
}

private struct Keeper: Decodable {
    let decoder: any Decoder

    init(from decoder: any Decoder) { self.decoder = decoder }
}

/// Makes calls of its own between its two properties.
private struct Nesting: Codable, Equatable {
    enum CodingKeys: CodingKey { case first, second }

    let first: String, second: String

    init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: CodingKeys.self)
        first = try StreamDecoder().decode([String].self, from: values.decode(String.self, forKey: .first).utf8)[0]
        second = try values.decode(String.self, forKey: .second)
    }

    func encode(to encoder: any Encoder) throws {
        var values = encoder.container(keyedBy: CodingKeys.self)
        try values.encode(String(decoding: StreamEncoder().encode([first]), as: UTF8.self), forKey: .first)
        try values.encode(second, forKey: .second)
    }
}

private let parsers: [ParserKind] = [.builtIn, .standard]

/// A thread keeps the scratch state of its last small call.
@Suite struct ReuseTests {
    private static let changes: [@Sendable (inout StreamDecoder) -> Void] = [
        { $0.keyDecodingStrategy = .convertFromSnakeCase },
        { $0.keyDecodingStrategy = .custom { _ in DynamicKey("at") } },
        { $0.keyRules = [.ignoreCase] }, { $0.dateDecodingStrategy = .secondsSince1970 },
        { $0.dateDecodingStrategy = .millisecondsSince1970 }, { $0.dateDecodingStrategy = .automatic },
        { $0.leniency = .all }, { $0.syntax = [] }, { $0.syntax = [.comments, .surroundingText] },
        { $0.allowsJSON5 = true },
        { $0.assumesTopLevelDictionary = true }, { $0.limits.maxDepth = 1 }, { $0.limits.maxTokenBytes = 7 },
        { $0.parser = .builtIn }, { $0.strictness = .exactTypes }, { $0.strictness = .knownKeys },
        { $0.limits.maxInputBytes = 14 }, { $0.decompression = .never },
    ]

    private static let documents: [String] = [
        #"{"eventId":1,"at":1614834367}"#, #" {"event_id":2,"tags":["a",]}\#n"#,
        #"{"EVENTID":3,"tags":["a long tag"]}"#,
        #"{"eventId":"4"}"#, "{eventId:5}", #""eventId":6"#, #"{"eventId":7} // end"#, #"{"eventId":8} "cut"#,
        #"9 then {"eventId":9} 1"#, #"{"eventId":1"#, #"{"tags":[1]}"#, "12", "null", "",
    ]

    /// A listener for progress sends the call through a reader, which keeps nothing.
    @Test func eachCallHasOnlyItsOwnSettingsAndText() {
        func outcome(_ decoder: StreamDecoder, _ json: String) -> String {
            do { return "\(try decoder.decode(Event?.self, from: json.utf8) as Any)" } catch {
                return "\(JSONDiagnostic(error))"
            }
        }
        var (random, decoder) = (SeededRandom(35), StreamDecoder())
        for _ in 0..<5000 {
            if random.int(0...3) == 0 {
                decoder = StreamDecoder()
                for _ in 0..<random.int(0...2) { random.pick(Self.changes)(&decoder) }
            }
            let json = random.pick(Self.documents)
            #expect(outcome(decoder, json) == outcome(decoder.with { $0.onProgress = { _ in } }, json), "\(json)")
        }
    }

    /// A setting that is added must be compared by `SmallDocument`, or by `EncodingRules.hasStrategies`.
    @Test func noSettingHasBeenAddedUnseen() {
        #expect(Mirror(reflecting: StreamDecoder()).children.count == 20)
        #expect(Mirror(reflecting: EncodingRules()).children.count == 9)
    }

    @Test(arguments: parsers) func aStoredDecoderKeepsItsDocument(parser: ParserKind) throws {
        let decoder = StreamDecoder().with { $0.parser = parser }
        let keepers = try (0..<3).map { try decoder.decode(Keeper.self, from: #"{"eventId":\#($0)}"#.utf8) }
        #expect(try decoder.decode(Event.self, from: #"{"eventId":9}"#.utf8).eventId == 9)
        #expect(try keepers.map { try Event(from: $0.decoder).eventId } == [0, 1, 2])
    }

    @Test func aModelMayMakeCallsOfItsOwn() throws {
        for number in 0..<3 {
            let json = Data(#"{"first":"[\"\#(number)\"]","second":"b"}"#.utf8)
            let model = try StreamDecoder().decode(Nesting.self, from: json)
            #expect(model.first == "\(number)" && model.second == "b")
            #expect(try StreamEncoder().encode(model) == json)
        }
    }

    @Test func anEncodersSettingsEndWithItsCall() throws {
        let event = Event(eventId: 1, at: Date(timeIntervalSince1970: 0), tags: ["/"])
        var encoder = StreamEncoder()
        (encoder.keyEncodingStrategy, encoder.dateEncodingStrategy) = (.convertToSnakeCase, .secondsSince1970)
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        for _ in 0..<2 {
            #expect(try encoder.encode(event) == Data(#"{"at":0,"event_id":1,"tags":["/"]}"#.utf8))
            #expect(try StreamEncoder().encode(event) == Data(#"{"eventId":1,"at":-978307200,"tags":["\/"]}"#.utf8))
        }
    }

    @Test func nothingOfTheCallersIsKeptAlive() throws {
        final class Token: Sendable {}
        weak var kept: Token?
        do {
            let (token, key) = (Token(), try #require(CodingUserInfoKey(rawValue: "token")))
            var (decoder, encoder) = (StreamDecoder(), StreamEncoder())
            (kept, decoder.userInfo[key], encoder.userInfo[key]) = (token, token, token)
            #expect(try decoder.decode([Int].self, from: encoder.encode([1])) == [1])
        }
        #expect(kept == nil)
    }

    @Test(arguments: parsers) func manyThreadsGetTheirOwnValues(parser: ParserKind) async {
        await withTaskGroup { group in
            for thread in 0..<8 {
                group.addTask {
                    let mistakes = await onStack(kilobytes: 512) {
                        let decoder = StreamDecoder().with { $0.parser = parser }
                        return (0..<300).count { number in
                            let event = Event(eventId: number, tags: ["thread \(thread)"])
                            return (try? decoder.decode(Event.self, from: StreamEncoder().encode(event))) != event
                        }
                    }
                    #expect(mistakes == 0)
                }
            }
        }
    }
}
