#if MACROS
import Foundation
import StreamDecode
import Testing

/// The same models twice. The names inside are equal, since errors and repairs have them.
private enum Generated {
    @Mappable enum Kind: String, CaseIterable { case city, town }

    @Mappable struct Leaf {
        let a: Int
        let b: String?
    }

    @Mappable struct Record {
        let id: Int
        let name: String
        let ab: Double
        let ba: Bool
        let note: String?
        let count: Int?
        let score: Double?
        let flag: Bool?
        let changed: Int??
        let aKeyThatIsLongerThanSixteenBytes: UInt8?
        let aKeyThatIsZongerZhanSixteenBytes: Date?
        var size = 3
        var label = "none"
        var limit: Int? = 10
        @From(default: []) let holes: [Int?]
        let kind: Kind?
        let leaf: Leaf
        let table: [String: Leaf]?
        let children: [Record]?
        @From("spot.x") let x: Int?
        @From("title", "heading", default: "") let title: String
    }
}

private enum ByHand {
    enum Kind: String, ReversibleMappable, CaseIterable { case city, town }

    struct Leaf: ReversibleMappable {
        let a: Int
        let b: String?

        init(map: Mapper) throws {
            a = try map.from("a")
            b = try map.from("b", default: nil)
        }

        func write(to map: inout MapWriter) throws {
            try map.write(a, to: "a")
            try map.write(b, to: "b")
        }
    }

    struct Record: ReversibleMappable {
        let id: Int, name: String, ab: Double, ba: Bool
        let note: String?, count: Int?, score: Double?, flag: Bool?, changed: Int??, long: UInt8?, twin: Date?
        let size: Int, label: String, limit: Int?, holes: [Int?]
        let kind: Kind?, leaf: Leaf, table: [String: Leaf]?, children: [Record]?, x: Int?, title: String

        init(map: Mapper) throws {
            id = try map.from("id")
            name = try map.from("name")
            ab = try map.from("ab")
            ba = try map.from("ba")
            note = try map.from("note", default: nil)
            count = try map.from("count", default: nil)
            score = try map.from("score", default: nil)
            flag = try map.from("flag", default: nil)
            changed = try map.from("changed", default: nil)
            long = try map.from("aKeyThatIsLongerThanSixteenBytes", default: nil)
            twin = try map.from("aKeyThatIsZongerZhanSixteenBytes", default: nil)
            size = try map.from("size", default: 3)
            label = try map.from("label", default: "none")
            limit = try map.from("limit", default: 10)
            holes = try map.from("holes", default: [])
            kind = try map.from("kind", default: nil)
            leaf = try map.from("leaf")
            table = try map.from("table", default: nil)
            children = try map.from("children", default: nil)
            x = try map.from("spot.x", default: nil)
            title = try map.from(anyOf: "title", "heading", default: "")
        }

        func write(to map: inout MapWriter) throws {
            try map.write(id, to: "id")
            try map.write(name, to: "name")
            try map.write(ab, to: "ab")
            try map.write(ba, to: "ba")
            try map.write(note, to: "note")
            try map.write(count, to: "count")
            try map.write(score, to: "score")
            try map.write(flag, to: "flag")
            try map.write(changed, to: "changed")
            try map.write(long, to: "aKeyThatIsLongerThanSixteenBytes")
            try map.write(twin, to: "aKeyThatIsZongerZhanSixteenBytes")
            try map.write(size, to: "size")
            try map.write(label, to: "label")
            try limit == nil ? map.writeNull(to: "limit") : map.write(limit, to: "limit")
            try map.write(holes, to: "holes")
            try map.write(kind, to: "kind")
            try map.write(leaf, to: "leaf")
            try map.write(table, to: "table")
            try map.write(children, to: "children")
            try map.write(x, to: "spot.x")
            try map.write(title, to: "title")
        }
    }
}

/// Writes records whose members are shuffled, missing, doubled, unknown, escaped or mistyped, each as often as its seed says.
private struct Documents {
    var random: SeededRandom
    let rates: [Int]

    init(seed: Int) {
        var random = SeededRandom(seed)
        self.rates = (0..<7).map { _ in random.pick([0, 0, 2, 10, 40]) }
        self.random = random
    }

    mutating func record(depth: Int) -> String {
        var optionals = [
            ("note", text()), ("count", number()), ("score", "2.5"), ("flag", "false"), ("changed", number()),
            ("aKeyThatIsLongerThanSixteenBytes", number()), ("aKeyThatIsZongerZhanSixteenBytes", #""2021-03-04""#),
            ("size", number()),
            ("label", text()), ("limit", number()), ("holes", "[1,null,\(rarely(0) ? stray() : "2")]"),
            ("kind", random.pick([#""city""#, #""town""#, #""TOWN""#])), ("table", #"{"k":\#(leaf())}"#),
            ("spot", object([("x", number())])), (random.pick(["title", "heading"]), text()),
        ]
        if depth > 0 { optionals.insert(("children", records(depth: depth - 1)), at: 13) }
        var members = [("id", number()), ("name", text()), ("ab", "-1e2"), ("ba", "true")]
        for member in optionals {
            if member.0 == "table" { members.append(("leaf", leaf())) }
            if random.int(0...2) > 0 { members.append((member.0, random.int(0...5) == 0 ? "null" : member.1)) }
        }
        return object(members)
    }

    mutating func records(depth: Int) -> String {
        "[" + (0..<random.int(0...2)).map { _ in record(depth: depth) }.joined(separator: ",") + "]"
    }

    private mutating func leaf() -> String { object([("a", number()), ("b", text())]) }
    private mutating func number() -> String { "\(random.int(0...200))" }
    private mutating func text() -> String {
        random.pick([#""a""#, #""né\n""#, #""a text that is too long to be small""#, #""""#])
    }
    private mutating func rarely(_ fault: Int) -> Bool { random.int(0...(fault < 2 ? 999 : 99)) < rates[fault] }

    private mutating func stray() -> String {
        random.pick([
            "null", #""7""#, "7.5", "true", #""x""#, "[]", "[3]", "{}", #"{"z":1}"#, #""{\"a\":1}""#,
            #"{"$numberLong":"4"}"#, #""\ud800""#,
        ])
    }

    private mutating func object(_ given: [(String, String)]) -> String {
        var members: [(key: String, value: String)] = []
        for (key, value) in given where !rarely(1) {
            members.append((key, rarely(0) ? stray() : value))
            if rarely(2) {
                members.insert((key, random.int(0...3) == 0 ? stray() : number()), at: random.int(0...members.count))
            }
            if rarely(3) {
                members.append(
                    (random.pick(["", "x" + key.dropFirst(), key + "s", String(key.reversed()) + "_"]), stray()))
            }
        }
        if rarely(4) { members.shuffle(using: &random) }
        if rarely(5), !members.isEmpty { members.append(members.remove(at: random.int(0...members.count - 1))) }
        if rarely(6), let index = members.indices.randomElement(using: &random) {
            let key = members[index].key
            members[index].key = random.pick([
                key.replacing("a", with: #"\u0061"#), key.uppercased(), key == "name" ? "nom" : key,
            ])
        }
        return "{" + members.map { #""\#($0.key)":\#($0.value)"# }.joined(separator: ",") + "}"
    }
}

struct GeneratedCodeTests {
    /// All that a caller can see of one decoding.
    private func seen(_ type: (some Codable).Type, _ json: String, _ decoder: StreamDecoder, listens: Bool) -> (
        isValue: Bool, text: String
    ) {
        let log = Recorder<Repair>()
        var encoder = StreamEncoder()
        encoder.outputFormatting = .sortedKeys
        let outcome = Result {
            try encoder.json(decoder.with { if listens { $0.onRepair = log.add } }.decode(type, from: .string(json)))
        }
        let text =
            switch outcome {
            case .success(let text): text
            case .failure(let error): "\(Failure(error)) \(JSONDiagnostic(error))"
            }
        return ((try? outcome.get()) != nil, text + log.all.map { "\n\($0)" }.joined())
    }

    @Test(arguments: 0..<4) func theReaderEqualsAHandWrittenOne(part: Int) {
        var values = 0
        for seed in part * 150..<part * 150 + 150 {
            var documents = Documents(seed: seed)
            let json = "[\(documents.record(depth: 2))]"
            var decoder = StreamDecoder.allowing(
                documents.random.pick([[], [], .all, .fillMissing, .fillDefaults, .skipInvalidElements]))
            if seed % 5 == 0 { decoder.keyRules = [.rename("nom", to: "name"), .ignoreCase] }
            for decoder in [decoder, decoder.shrunk(chunk: 16, window: 100)].flatMap(\.withEachParser) {
                let expected = seen([ByHand.Record].self, json, decoder, listens: seed % 3 > 0)
                #expect(
                    seen([Generated.Record].self, json, decoder, listens: seed % 3 > 0) == expected,
                    "seed \(seed): \(json)")
                if expected.isValue { values += 1 }
            }
        }
        let total = 150 * 2 * ParserKind.all.count
        #expect(total / 4..<total * 9 / 10 ~= values)
    }

    @Test func theWriterEqualsAHandWrittenOne() throws {
        for seed in 0..<200 {
            var documents = Documents(seed: seed)
            let json = documents.records(depth: 2)
            var encoder = StreamEncoder()
            encoder.outputFormatting = documents.random.pick([
                [], [], .prettyPrinted, .sortedKeys, .withoutEscapingSlashes,
            ])
            if seed % 5 == 0 { encoder.keyEncodingStrategy = .convertToSnakeCase }
            if seed % 3 == 0 { encoder.dateEncodingStrategy = .secondsSince1970 }
            let expected = try encoder.json(StreamDecoder.lenient.decode([ByHand.Record].self, from: .string(json)))
            #expect(
                try encoder.json(StreamDecoder.lenient.decode([Generated.Record].self, from: .string(json)))
                    == expected, "seed \(seed)")
        }
    }
}
#endif
