import Foundation
import StreamDecode
import Testing

private struct Record: Codable, Equatable {
    var id: Int
    var fullName: String
    var price: Double?
    var seenAt: Date?
    var tags: [String]
    var counts: [String: Int]
    var parts: [Record]
}

/// A document, in which each value has its own spelling.
private indirect enum Text {
    case scalar(String)
    case array([Text])
    case object([(key: String, value: Text)])

    subscript(key: String) -> Text? {
        get { if case .object(let members) = self { members.first { $0.key == key }?.value } else { nil } }
        set {
            guard case .object(var members) = self else { return }
            guard let index = members.firstIndex(where: { $0.key == key }) else {
                return self = .object(members + (newValue.map { [(key, $0)] } ?? []))
            }
            members.replaceSubrange(index...index, with: newValue.map { [(key, $0)] } ?? [])
            self = .object(members)
        }
    }

    var elements: [Text] {
        get { if case .array(let elements) = self { elements } else { [] } }
        set { self = .array(newValue) }
    }

    func written(space: () -> String) -> String {
        switch self {
        case .scalar(let text): text
        case .array(let elements):
            "[" + elements.map { space() + $0.written(space: space) }.joined(separator: ",") + space() + "]"
        case .object(let members):
            "{"
                + members.map { #"\#(space())"\#($0.key)":\#(space())\#($0.value.written(space: space))"# }.joined(
                    separator: ",") + space() + "}"
        }
    }
}

/// Makes a record and its text side by side, and changes both in the same way.
private struct Author {
    var random: SeededRandom
    let isSnakeCase: Bool
    var serial = 0

    private var name: String { isSnakeCase ? "full_name" : "fullName" }
    private var seen: String { isSnakeCase ? "seen_at" : "seenAt" }

    private mutating func fresh() -> Int {
        serial += 1
        return serial
    }

    mutating func make(depth: Int) -> (Record, Text) {
        let (id, word, count) = (fresh(), "n\(fresh())", fresh())
        let parts = (0..<random.int(0...depth)).map { _ in make(depth: depth - 1) }
        let tags = (0..<random.int(0...3)).map { _ in "t\(fresh())" }
        var record = Record(id: id, fullName: word, tags: tags, counts: ["some_key": count], parts: parts.map(\.0))
        var members: [(key: String, value: Text)] = [
            ("id", .scalar(random.pick(["\(id)", "\(id).0", "\(id)e0", #""\#(id)""#]))),
            (name, .scalar(#""\u006e\#(word.dropFirst())""#)),
            ("tags", .array(tags.map { .scalar(#""\u0074\#($0.dropFirst())""#) })),
            ("counts", .object([("some_key", .scalar("\(count).00"))])), ("parts", .array(parts.map(\.1))),
            (
                "extra\(fresh())",
                random.pick([.scalar("null"), .scalar("1E2"), .object([("id", .array([.scalar(#""\/""#)]))])])
            ),
        ]
        if random.int(0...1) == 0 { record.price = 1.5 }
        if record.price != nil || random.int(0...1) == 0 {
            members.append(("price", .scalar(record.price == nil ? "null" : "1.50")))
        }
        if random.int(0...1) == 0 {
            record.seenAt = Date(timeIntervalSince1970: 0)
            members.append((seen, .scalar(#""1970-01-01T01:00:00+01:00""#)))
        }
        return (record, .object(members.shuffled(using: &random)))
    }

    mutating func change(_ record: inout Record, _ text: inout Text) {
        for index in record.parts.indices where random.int(0...1) == 0 {
            change(&record.parts[index], &text["parts"]!.elements[index])
        }
        var kinds = Array(0...7).shuffled(using: &random).prefix(random.int(0...3))
        while let kind = kinds.popFirst() {
            // New keys come in the model's order.
            if kind == 1 || kind == 2 { kinds.removeAll { $0 == 1 || $0 == 2 } }
            // One element that goes while another comes could as well have been changed.
            if kind == 5 || kind == 6 { kinds.removeAll { $0 == 5 || $0 == 6 } }
            change(kind, &record, &text)
        }
    }

    private mutating func change(_ kind: Int, _ record: inout Record, _ text: inout Text) {
        let number = fresh()
        switch kind {
        case 0: (record.fullName, text[name]) = ("m\(number)", .scalar(#""m\#(number)""#))
        case 1 where record.price != nil: (record.price, text["price"]) = (nil, nil)
        case 1: (record.price, text["price"]) = (0.25, .scalar("0.25"))
        case 2: (record.seenAt, text[seen]) = (Date(timeIntervalSince1970: 60), .scalar(#""1970-01-01T00:01:00Z""#))
        case 3: (record.counts["new_key"], text["counts"]!["new_key"]) = (number, .scalar("\(number)"))
        case 4:
            let index = random.int(0...record.tags.count)
            record.tags.insert("u\(number)", at: index)
            text["tags"]!.elements.insert(.scalar(#""u\#(number)""#), at: index)
        case 5:
            let order = record.parts.indices.shuffled(using: &random).dropFirst(random.int(0...1))
            (record.parts, text["parts"]!.elements) = (
                order.map { record.parts[$0] }, order.map { text["parts"]!.elements[$0] }
            )
        case 6:
            record.parts.append(Record(id: number, fullName: "", tags: [], counts: [:], parts: []))
            text["parts"]!.elements.append(
                .scalar(#"{"id":\#(number),"\#(name)":"","tags":[],"counts":{},"parts":[]}"#))
        default: (record.counts["some_key"], text["counts"]!["some_key"]) = (nil, nil)
        }
    }
}

@Suite struct EditPropertyTests {
    @Test(arguments: 0..<4) func everyUntouchedValueKeepsItsBytes(seed: Int) throws {
        var author = Author(random: SeededRandom(seed), isSnakeCase: seed % 2 == 0)
        var (decoder, spaces) = (StreamDecoder.allowing(.coerceTypes), SeededRandom(seed))
        decoder.dateDecodingStrategy = .iso8601
        if author.isSnakeCase { decoder.keyDecodingStrategy = .convertFromSnakeCase }
        for _ in 0..<100 {
            var (record, text) = author.make(depth: 3)
            let json = text.written { spaces.pick(["", "", " ", "\n\t"]) }
            author.change(&record, &text)
            let result = try edited(Record.self, json, decoder) { $0 = record }
            try #require(result.filter { !$0.isWhitespace } == text.written { "" }, "\(json)")
            #expect(try decoder.decode(Record.self, from: .string(result)) == record)
        }
    }
}
