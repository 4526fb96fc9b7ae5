import Foundation
import StreamDecode
import Testing

private enum Mood: String, Codable, CaseIterable { case calm, calmer }

private enum Part: Codable, Equatable {
    case text(body: String)
    case textile(width: Int)

    private enum CodingKeys: CodingKey { case type, body, width }

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        let isText = try container.decode(String.self, forKey: .type) == "text"
        self =
            try isText
            ? .text(body: container.decode(String.self, forKey: .body))
            : .textile(width: container.decode(Int.self, forKey: .width))
    }

    func encode(to encoder: any Encoder) throws {
        switch self {
        case .text(let body): try (["type": "text", "body": .string(body)] as JSONValue).encode(to: encoder)
        case .textile(let width):
            try (["type": "textile", "width": .number(JSONNumber(width))] as JSONValue).encode(to: encoder)
        }
    }
}

private struct Note: Codable, Equatable {
    struct Entry: Codable, Equatable {
        let mood: Mood
        let text: String
    }

    let title: String
    let count: Int
    let ratio: Double?
    let mood: Mood?
    let entries: [Entry]
    let table: [String: Entry]
    let parts: [Part]
    let extra: JSONValue?
    let children: [Note]
}

private struct MappedNote: ReversibleMappable, Equatable {
    let title: String
    let count: Int
    let parts: [Part]
    let children: [MappedNote]

    init(map: Mapper) throws {
        (title, count, parts, children) = try (
            map.title(), map.from("count"), map.parts(), map.from("children", default: [])
        )
    }

    func write(to map: inout MapWriter) throws {
        try map.write(title, to: "title")
        try map.write(count, to: "count")
        try map.write(parts, to: "parts")
        try map.write(children, to: "children")
    }
}

#if MACROS
@Mappable(tag: "type") private enum MacroPart: Equatable {
    case text(body: String)
    @Otherwise case other(String)
}

@Mappable private struct MacroNote: Equatable {
    let title: String
    let count: Int
    let ratio: Double?
    let mood: Mood?
    let table: [String: Note.Entry]
    let parts: [MacroPart]
    let children: [MacroNote]
}
#endif

extension SeededRandom {
    private mutating func text() -> String {
        "\""
            + (0..<int(0...3)).map { _ in pick(["a", "é", "😀", #"\ud83d\ude00"#, #"\n"#, #"\\"#, #"\""#, "]"]) }
            .joined() + "\""
    }

    private mutating func object(_ members: [String: String], isUntidy: Bool) -> String {
        let written = members.sorted { $0.key < $1.key }.shuffled(using: &self).compactMap { key, value -> String? in
            let fate = isUntidy ? int(0...24) : 9
            return fate == 0
                ? nil : "\"\(key)\":" + (fate == 1 ? pick(["null", "\"7\"", "7", "[]", #"{"a":1}"#]) : value)
        }
        return "{" + written.joined(separator: pick([",", " ,\n"])) + "}"
    }

    private mutating func list(upTo count: Int, _ element: (inout SeededRandom) -> String) -> String {
        "[" + (0..<int(0...count)).map { _ in element(&self) }.joined(separator: ",") + "]"
    }

    fileprivate mutating func note(depth: Int, isUntidy: Bool) -> String {
        func entry(_ random: inout SeededRandom) -> String {
            random.object(
                ["mood": random.pick(["\"calm\"", "\"calmer\""]), "text": random.text()], isUntidy: isUntidy)
        }
        func part(_ random: inout SeededRandom) -> String {
            random.object(
                ["type": random.pick(["\"text\"", "\"textile\""]), "body": random.text(), "width": "120"],
                isUntidy: isUntidy)
        }
        let members = [
            "title": text(), "count": "\(int(10...999))", "ratio": pick(["1.25e2", "null"]), "mood": "\"calmer\"",
            "entries": list(upTo: 2, entry), "table": object(["k": entry(&self)], isUntidy: isUntidy),
            "parts": list(upTo: 2, part),
            "extra": pick([#"{"a":[12,true,"xy"]}"#, text()]),
            "children": list(upTo: depth) { $0.note(depth: depth - 1, isUntidy: isUntidy) },
        ]
        return object(members, isUntidy: isUntidy)
    }
}

struct SnapshotPropertyTests {
    @Test(arguments: 0..<6) func snapshotsOnlyGrow(seed: Int) throws {
        var random = SeededRandom(seed)
        let bytes = random.note(depth: 1, isUntidy: false).bytes
        let decoder = random.pick(StreamDecoder().withEachParser)
        func check<Model: Codable & Equatable>(_ type: Model.Type) throws {
            let reply = decoder.partial(type)
            var shown: JSONValue?
            for end in bytes.indices {
                try reply.feed([bytes[end]])
                guard let snapshot = try reply.snapshot() else {
                    try #require(shown == nil)
                    continue
                }
                let next = try decoder.decode(JSONValue.self, from: StreamEncoder().encode(snapshot))
                try #require(
                    shown?.isStart(of: next) != false, "\(type) after \(String(decoding: bytes[...end], as: UTF8.self))"
                )
                shown = next
            }
            #expect(try reply.snapshot() == decoder.decode(type, from: bytes))
        }
        try check(Note.self)
        try check(MappedNote.self)
        try check(JSONValue.self)
        #if MACROS
        try check(MacroNote.self)
        #endif
    }

    @Test(arguments: 0..<40) func finishEqualsDecode(seed: Int) throws {
        var random = SeededRandom(seed)
        let bytes = Array(random.note(depth: 1, isUntidy: true).bytes.dropLast(seed % 10 == 0 ? 3 : 0))
        let settings = random.pick([
            StreamDecoder(), .lenient, .lenient, .allowing(.fillMissing), .allowing(.skipInvalidElements),
        ])
        func check<Model: Decodable & Equatable>(_ type: Model.Type) throws {
            let (expectedLog, log) = (Recorder<Repair>(), Recorder<Repair>())
            let expected = Outcome { try settings.with { $0.onRepair = expectedLog.add }.decode(type, from: bytes) }
            let reply = random.pick(settings.withEachParser).with { $0.onRepair = log.add }.partial(type)
            var last: Outcome<Model?>?
            for delta in random.split(bytes, longest: 12) {
                try reply.feed(delta)
                last = Outcome(reply.snapshot)
                if expected.value != nil { #expect(last?.failure == nil) }
            }
            #expect(Outcome(reply.finish) == expected)
            guard let value = expected.value else { return }
            #expect(last?.value == value)
            #expect(log.all.map(\.description).sorted() == expectedLog.all.map(\.description).sorted())
        }
        try check(Note.self)
        try check(MappedNote.self)
        #if MACROS
        try check(MacroNote.self)
        #endif
    }
}
