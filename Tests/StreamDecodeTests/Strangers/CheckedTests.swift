import Foundation
import StreamDecode
import Testing

private enum Size: String, Codable { case small, large }

private struct PlainItem: Decodable {
    let sku: String
    let count: Int
}

private struct PlainOrder: Decodable {
    let id: Int
    let note: String?
    let items: [PlainItem]
    let stock: [String: [Int]]
    let paid: Bool
}

private struct MappedOrder: Mappable {
    init(map: Mapper) throws {
        let _: Int = try map.from("id")
        let _: String = try map.from("note", default: "")
        let _: [PlainItem] = try map.from("items")
        let _: [String: [Int]] = try map.from("stock")
        let _: Bool = try map.from("paid")
    }
}

#if MACROS
@Mappable private struct Item {
    let sku: String
    let count: Int
}

@Mappable private struct Order {
    let id: Int
    var note = ""
    let items: [Item]
    let stock: [String: [Int]]
    let paid: Bool
}

@Mappable(tag: "type") private enum Payment {
    case card(size: Size, digits: Int)
    case item(Item)
    case split([String: Int])
}

@Mappable private class Head {
    @From let version = 1
    let size: Size
}

@Mappable private final class Parcel: Head {
    let link: URL
    @From("to.city") let city: String
    @From("to.zip") let zip: Int
    let payments: [Payment]
}
#endif

/// Writes records, and remembers the path of each problem that it plants.
private struct Planter {
    var random: SeededRandom
    let plantsKeys: Bool
    var planted: [String] = []
    var odds: Int = 1

    mutating func order(_ path: String) -> String {
        odds = random.pick([3, 12, 1000])
        return object(path, ["id", "note", "items", "stock", "paid"]) { planter, key, path in
            switch key {
            case "id": "7"
            case "note": #""é""#
            case "paid": "true"
            case "items":
                planter.list(path) { $0.object($1, ["sku", "count"]) { _, key, _ in key == "sku" ? #""a""# : "2" } }
            default: #"{"k":\#(planter.value(path + ".k") { $0.list(path + ".k") { _, _ in "1" } })}"#
            }
        }
    }

    private mutating func plants(at path: String) -> Bool {
        guard random.int(1...odds) == 1 else { return false }
        planted.append(path)
        return true
    }

    private mutating func value(_ path: String, _ good: (inout Planter) -> String) -> String {
        plants(at: path) ? (path.hasSuffix("note") || path.hasSuffix("sku") ? "[]" : #""bad""#) : good(&self)
    }

    private mutating func list(_ path: String, _ element: (inout Planter, String) -> String) -> String {
        let elements = (0..<random.int(0...3)).map { index in
            value("\(path)[\(index)]") { element(&$0, "\(path)[\(index)]") }
        }
        return "[" + elements.joined(separator: ",") + "]"
    }

    private mutating func object(_ path: String, _ keys: [String], _ member: (inout Planter, String, String) -> String)
        -> String
    {
        var members: [String] = []
        for key in keys.shuffled(using: &random) where key == "note" || !plants(at: "\(path).\(key)") {
            members.append(#""\#(key)":"# + value("\(path).\(key)") { member(&$0, key, "\(path).\(key)") })
        }
        if plantsKeys, plants(at: path + ".extra") { members.append(#""extra":{"a":1}"#) }
        return "{" + members.joined(separator: ", ") + "}"
    }
}

private func rows<Value: Decodable & Sendable>(_ type: Value.Type) -> Records<String> {
    Records.lines(Checked<Value>.self).map { row in
        let places = row.problems.map { "\($0.line ?? 0):\(($0.path ?? .root).description)" }.sorted()
        return "\(row.line) \(row.value != nil) \(places) \(String(decoding: row.text, as: UTF8.self))"
    }
}

private func problems<Value: Decodable>(_ type: Value.Type, _ json: String, _ usual: StreamDecoder = StreamDecoder())
    throws -> [String]
{
    let found = try Way.all(json.bytes, usual).map { way in
        let checked = try way.decoder.decode(Checked<Value>.self, from: way.source())
        #expect((checked.value == nil) == !checked.problems.isEmpty && checked.text == Data(json.utf8), "\(way.name)")
        return checked.problems.map { ($0.path ?? .root).description }
    }
    #expect(found.allSatisfy { $0 == found[0] }, "\(found)")
    return found[0]
}

struct CheckedTests {
    @Test(arguments: 0..<24) func itFindsJustTheProblemsThatWerePlanted(seed: Int) async throws {
        var planter = Planter(random: SeededRandom(seed), plantsKeys: seed % 2 == 1)
        var (text, expected, line) = ("", [String](), 0)
        let lineBreak = planter.random.pick(["\n", "\r\n"])
        for index in 0..<25 {
            for _ in 0..<planter.random.pick([0, 0, 2]) { (text, line) = (text + lineBreak, line + 1) }
            planter.planted = []
            var record = planter.order("[\(index)]")
            if planter.random.int(0...7) == 0 {
                (record, planter.planted) = (
                    planter.random.pick(["{", "<p>", "oops", "{} {}", "data: 1"]), ["[\(index)]"]
                )
            }
            (text, line) = (text + record + lineBreak, line + 1)
            expected.append(
                "\(line) \(planter.planted.isEmpty) \(planter.planted.map { "\(line):\($0)" }.sorted()) \(record)")
        }
        var (models, bytes) = ([rows(PlainOrder.self), rows(MappedOrder.self)], text.bytes)
        #if MACROS
        models.append(rows(Order.self))
        #endif
        #if LINKS_ZLIB
        if seed % 3 == 0 { bytes = try gzip(bytes) }
        #endif
        let decoder = planter.random.pick(
            (planter.plantsKeys ? .strict : StreamDecoder().with { $0.strictness = .exactTypes }).unpacking
                .withEachParser)
        for (kind, records) in models.enumerated() {
            #expect(try decoder.stream(records, from: .pipe(bytes)).collect() == expected, "model \(kind)")
            for (name, found) in await Delivery.ofEveryStream(records, bytes, decoder, random: &planter.random) {
                let wrong = zip(found.records, expected).first { $0 != $1 }
                #expect(wrong == nil && found.records.count == 25 && found.error == nil, "model \(kind), \(name)")
            }
        }
    }

    @Test func aProblemHasItsOwnLineAndTheValue() throws {
        let checked = try StreamDecoder().decode(
            [Checked<PlainItem>].self, from: "[\n{\"sku\":1,\n\"count\":\"2\"}]".utf8)[0]
        #expect(checked.line == 2)
        #expect(
            checked.problems.map(\.description) == [
                "[0].sku: expected a string, found 1 (line 2, column 8). Add .coerceTypes to leniency.",
                #"[0].count: expected a number, found "2" (line 3, column 9). Add .coerceTypes to leniency."#,
            ])
    }

    @Test func theSettingsSayWhatAProblemIs() throws {
        let json = #"{"sku":1,"count":"x","extra":1,"sku":2}"#
        #expect(try problems(PlainItem.self, json) == ["sku", "count"])
        #expect(try problems(PlainItem.self, json, .allowing(.coerceTypes)) == ["count"])
        #expect(try problems(PlainItem.self, json, .lenient) == [])
        #expect(try problems(PlainItem.self, json, .strict) == ["sku", "count", "extra", "sku"])
        #expect(try problems(PlainItem.self, "7", .lenient) == [""])
        let log = Recorder<Repair>()
        let decoder = StreamDecoder.allowing(.coerceTypes).with { $0.onRepair = log.add }
        _ = try decoder.decode([Checked<PlainItem>].self, from: #"[\#(json),{"sku":1,"count":1}]"#.utf8)
        #expect(log.all.map(\.path) == ["[1].sku"])
    }

    @Test func anErrorThatAModelCatchesIsNoProblem() throws {
        struct Probing: Decodable {
            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: DynamicKey.self)
                _ = try container.decode(Int.self, forKey: "first")
                if (try? container.decode(Int.self, forKey: "id")) == nil {
                    _ = try container.decode(String.self, forKey: "id")
                }
                _ = try container.decode(Size.self, forKey: "size")
                _ = try container.decode(Int.self, forKey: "last")
            }
        }
        #expect(try problems(Probing.self, #"{"id":"a","size":"small"}"#) == ["first", "last"])
        // Such an enum has no value that could stand in.
        #expect(try problems(Probing.self, #"{"id":"a","size":"huge"}"#) == ["first", "size"])
    }

    @Test func aModelsObjectionToAStandInIsNoProblem() throws {
        struct Span: Decodable {
            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: DynamicKey.self)
                guard try container.decode(Int.self, forKey: "low") > container.decode(Int.self, forKey: "high") else {
                    return
                }
                throw DecodingError.dataCorruptedError(forKey: "low", in: container, debugDescription: "Too high.")
            }
        }
        #expect(try problems(Span.self, #"{"low":1,"high":"5"}"#) == ["high"])
        #expect(try problems(Span.self, #"{"low":9,"high":5}"#) == ["low"])
    }

    @Test func aGoodRecordIsReadOnceAndNoStandInIsFinished() throws {
        struct Part: Decodable, FinishesMapping {
            static let finished = Recorder<Int>()
            let a: Int
            let b: Int

            mutating func didFinishMapping() throws {
                Self.finished.add(a * b)
                if a < 0 { throw Boom() }
            }
        }
        struct Whole: Decodable {
            let one: Part
            let two: Part
            let three: Part
        }
        _ = try StreamDecoder.strict.decode(Checked<Part>.self, from: #"{"a":2,"b":3}"#.utf8)
        #expect(Part.finished.all == [6])
        #expect(
            try problems(Whole.self, #"{"one":{"a":"x"},"three":{"a":-1,"b":1}}"#) == [
                "two", "one.b", "one.a", "three",
            ])
        #expect(!Part.finished.all.contains(0))
    }

    @Test func aRecordHasAtMostAHundredProblems() throws {
        let (elements, keys) = (Array(repeating: "null", count: 150), (0..<150).map { #""k\#($0)":1"# })
        #expect(try problems([Int].self, "[\(elements.joined(separator: ","))]") == (0..<100).map { "[\($0)]" })
        #expect(
            try problems(Box<Int>.self, #"{"v":1,\#(keys.joined(separator: ","))}"#, .strict)
                == (0..<100).map { "k\($0)" })
    }

    @Test(.timeLimit(.minutes(5))) func checksInsideChecksDoNotMultiply() throws {
        struct Tree: Decodable {
            let children: [Checked<Tree>]
            let id: Int
        }
        let json = String(repeating: #"{"children":["#, count: 30) + String(repeating: "]}", count: 30)
        #expect(try StreamDecoder().decode(Checked<Tree>.self, from: json.utf8).problems.map(\.path) == ["id"])
    }

    @Test func onlyALineCanBeBroken() throws {
        let only = try StreamDecoder().lines(Checked<Int>.self, from: .string("[1,")).collect()
        #expect(only.count == 1 && only[0].problems.count == 1 && only[0].text == Data("[1,".utf8))
        #expect(
            errorOf { try StreamDecoder().decode(Checked<[Int]>.self, from: "[1,".utf8) }?.syntax?.kind == .truncated)
        let deep = StreamDecoder().with { $0.limits.maxDepth = 1 }
        #expect(
            errorOf { try deep.lines(Checked<Int>.self, from: .string("[[1]]")).collect() }?.syntax?.kind == .tooDeep)
        let children = Records.lines(Checked<Int>.self, at: "a[*]").withParent(JSONValue.self)
        #expect(
            errorOf { try StreamDecoder().stream(children, from: .string("{\"a\":[1]}\n{")).collect() }?.syntax != nil)
        #expect(errorOf { try JSONDecoder().decode(Checked<Int>.self, from: Data("1".utf8)) } is DecodingError)
    }

    #if MACROS
    @Test func aMacroModelHasEveryProblemWhateverItsTypes() throws {
        let json = #"""
            {"link":7,"version":2,"size":"huge","to":{"zip":"x"},
            "payments":[{"type":"card","size":"huge","digits":[]},{"type":"item","count":{}},{"type":"cash","a":1}]}
            """#
        let expected = [
            "link", "version", "size", "to.city", "to.zip", "payments[0].size", "payments[0].digits", "payments[1].sku",
            "payments[1].count", "payments[2].type",
        ]
        #expect(try problems(Parcel.self, json) == expected)
        #expect(try problems(Payment.self, #"{"type":"split","a":[],"b":1,"c":{}}"#, .strict) == ["a", "c"])
        #expect(try problems(Parcel.self, json, .strict) == expected)
        #expect(try problems(Parcel.self, #"{"link":"a","size":"small","to":1,"payments":[]}"#) == ["to"])
    }
    #endif
}
