import Foundation
import StreamDecode
import Testing

private struct Row: Decodable, Equatable, Sendable {
    var id: Int?
}

private struct MappedRow: Mappable, Equatable {
    let id: Int?

    init(map: Mapper) throws { id = try map.from("id") }
}

@Suite struct ShapeTests {
    let converting = StreamDecoder.allowing(.coerceTypes)

    private func expect<Value: Decodable & Equatable>(
        _ json: String, is value: Value, repairs: [String] = ["converted v"], _ decoder: StreamDecoder = .lenient,
        sourceLocation: SourceLocation = #_sourceLocation
    ) async {
        let found = await bothFronts(Value.self, json, decoder, sourceLocation: sourceLocation)
        #expect(
            found.value?.v == value && found.repairs == repairs, "\(json): \(found)", sourceLocation: sourceLocation)
    }

    @Test func aListWithGapsKeepsItsRowsInOrder() async {
        await expect(#"{"0":{"id":1},"2":{"id":3}}"#, is: [Row(id: 1), Row(id: 3)])
        await expect(#"{"7":"b","2":"a"}"#, is: ["b", "a"], converting)
        await expect(#"{"1":4}"#, is: Set([4]))
        await expect(
            #"{"0":{},"1":{"error":1},"2":{"id":"3"}}"#, is: [Row(), Row(id: 3)],
            repairs: ["converted v", "skipped v.1", "converted v.2.id"])
        await expect(#"[{"3":1},[2]]"#, is: [[1], [2]], repairs: ["converted v[0]"])
        await expect(#""{\"1\":5}""#, is: [5], repairs: ["embeddedJSON v", "converted v"])
        await expect(#"{"404":{"error":"x"}}"#, is: [Row](), repairs: ["defaulted v"])
        await expect(#"{"1":"a"}"#, is: [[1: "a"]])
        #expect(await fromEverySource([Int].self, #"{"a":{"1":5}}"#, converting, at: "a").value == [5])
        #expect(await fromEverySource([Int].self, #"{"1":5}"#, .lenient).failure == .typeMismatch(""))
    }

    @Test func noRowIsMadeOfNothing() async {
        await expect("{}", is: [Row]())
        await expect("{}", is: [JSONValue](), converting)
        await expect(#""{}""#, is: [Row](), repairs: ["embeddedJSON v", "converted v"])
        for json in [#"{"error":"x"}"#, #""{\"error\":1}""#, "false", #""""#] {
            await expect(json, is: [Row](), repairs: ["defaulted v"])
            await expect(json, is: [MappedRow](), repairs: ["defaulted v"])
            #expect(await bothFronts([Row].self, json, converting).failure == .typeMismatch("v"))
        }
        await expect("false", is: [Int](), repairs: ["defaulted v"])
        await expect("true", is: [String](), repairs: ["defaulted v"])
        await expect("false", is: [false])
    }

    @Test func noElementIsMadeOfWhatWasDroppedOrDefaulted() async {
        struct Listing: Decodable, Equatable {
            enum CodingKeys: CodingKey { case id }
            let hasID: Bool
            init(from decoder: any Decoder) throws {
                hasID = try !decoder.container(keyedBy: CodingKeys.self).allKeys.isEmpty
            }
        }
        await expect(#"{"error":"x"}"#, is: [[String: Int]](), repairs: ["defaulted v"])
        await expect(#"{"error":"x"}"#, is: [Listing](), repairs: ["defaulted v"])
        await expect(#"{"404":"x"}"#, is: [Int?](), repairs: ["defaulted v"])
        await expect(#"{"0":"{\"error\":1}"}"#, is: [Row](), repairs: ["defaulted v"])
        await expect(#"{"0":"{\"id\":1}"}"#, is: [Row(id: 1)], repairs: ["converted v", "embeddedJSON v.0"])
    }

    @Test func aRuleWithAPathReachesIntoAListWithGaps() async {
        struct Page: CustomizesDecoding, Equatable {
            static let keyRules: [KeyRule] = [.rename("no", to: "id", at: "v")]
            let v: [Row]
        }
        let (json, decoder) = (#"{"v":{"0":{"no":3}}}"#, StreamDecoder.lenient.with { $0.keyRules = Page.keyRules })
        #expect(await everyWay(Page.self, json, .lenient).value?.v == [Row(id: 3)])
        #expect(await fromEverySource(Box<[Row]>.self, json, decoder).value?.v == [Row(id: 3)])
    }

    @Test func aLoneElementIsReadAsWithTheBrackets() async {
        struct Service: Decodable, Equatable { let port: Int }
        await expect(#"{"port":"80"}"#, is: [Service(port: 80)], repairs: ["converted v", "converted v.port"])
        await expect(#""7""#, is: [7], repairs: ["converted v", "converted v"])
        await expect(#"{"id":null}"#, is: [Row()])
        await expect(#"{"$numberInt":"7"}"#, is: [7], repairs: ["converted v", "converted v"])
        await expect(#""{\"a\":1}""#, is: [#"{"a":1}"#])
        let snake = StreamDecoder.lenient.with { $0.keyRules = [.ignoreCase] }
        await expect(#"{"ID":1}"#, is: [Row(id: 1)], snake)
    }

    @Test func anArrayMayStandForATable() async {
        await expect("[]", is: [String: Int](), converting)
        await expect("[ ]", is: OrderedEntries<Int>(), converting)
        await expect(#"["a","b"]"#, is: [0: "a", 1: "b"])
        await expect(#"[1,"x",3]"#, is: [0: 1, 2: 3], repairs: ["converted v", "skipped v[1]"])
        await expect(#"{"k":[]}"#, is: ["k": [String: Int]()], repairs: ["converted v.k"])
        await expect(#"["a"]"#, is: [String: String](), repairs: ["defaulted v"])
    }

    @Test func anObjectFillsADictionaryWithAnyKey() async {
        enum Shift: String, Decodable { case am, pm }
        let id = UUID()
        func check<Table: Decodable & Equatable>(
            _ json: String, is table: Table, skipping: [String] = [], _ decoder: StreamDecoder = .lenient
        ) async {
            let found = await everyWay(Box<Table>.self, #"{"v":\#(json)}"#, decoder)
            #expect(found.value?.v == table && found.repairs == ["converted v"] + skipping.map { "skipped \($0)" })
        }
        await check(#"{"am":1}"#, is: [Shift.am: 1])
        await check(#"{"\#(id)":1}"#, is: [id: 1], converting)
        await check(#"{"5":1,"1.5":2}"#, is: [Int64(5): 1], skipping: [#"v["1.5"]"#])
        await check(#"{"noon":1,"pm":2}"#, is: [Shift.pm: 2], skipping: ["v.noon"])
        await expect(#"["am",1]"#, is: [Shift.am: 1], repairs: [])
        #expect(await likeFoundation(Box<[Shift: Int]>.self, #"{"v":{"am":1}}"#).failure == .typeMismatch("v"))
    }

    @Test func aProbingTypeTakesTheShapeThatIsThere() async {
        enum Loose: Decodable, Equatable {
            case number, table, list

            init(from decoder: any Decoder) throws {
                let value = try decoder.singleValueContainer()
                self =
                    (try? value.decode(Int.self)) != nil
                    ? .number : (try? value.decode([Int: String].self)) != nil ? .table : .list
            }
        }
        await expect(
            #"[[],["a"],{},{"$numberInt":"1"}]"#, is: [Loose.list, .list, .table, .table],
            repairs: [#"skipped v[3].$numberInt"#])
    }

    @Test func aMapperMakesNilOfAMalformedElement() async {
        struct Model: Mappable, Equatable {
            let list: [Int?]
            let table: [String: Int?]

            init(map: Mapper) throws { (list, table) = (try map.from("list"), try map.from("table")) }
        }
        let found = await everyWay(Model.self, #"{"list":[1,"x"],"table":{"a":"x"}}"#)
        #expect(found.value?.list == [1, nil] && found.value?.table == ["a": nil])
        #expect(found.repairs == ["skipped list[1]", "skipped table.a"])
        #expect(await everyWay([Int?].self, #"[1,"x"]"#).failure == .typeMismatch("#1"))
    }

    @Test func aWildcardStreamConvertsShapes() async throws {
        let json = #"[{"c":[{"id":1}]},{"c":{"id":2},"n":"b"},{"c":{}},{"c":{"0":{"id":3},"5":{"id":4}}},{"c":null}]"#
        let expected = StreamResult((1...4).map { Row(id: $0) })
        #expect(streamed(json, converting) { try $0.elements(Row.self, from: $1, at: "[*].c") } == expected)
        #expect(streamed(json, converting) { try $0.parallelElements(Row.self, from: $1, at: "[*].c") } == expected)
        let pushed = await Decoded(converting) {
            let push = $0.pushElements(Located<Row>.self, at: "[*].c", keeping: ["[*].c.id"])
            return try json.utf8.flatMap { try push.feed([$0]) }.map(\.path.description)
        }
        #expect(pushed.value == ["[0].c[0]", "[1].c", "[3].c.0", "[3].c.5"])
        #expect(pushed.repairs == ["converted [1].c", "converted [2].c", "converted [3].c"])
        #expect(
            streamed(json) { try $0.elements(Row.self, from: $1, at: "[*].c") }
                == StreamResult([Row(id: 1)], .typeMismatch("#1.c")))
        for other in [#"{"error":"x"}"#, "false", "5"] {
            let found = streamed(#"[{"c":{"id":1}},{"c":\#(other)}]"#, .lenient) {
                try $0.elements(Row.self, from: $1, at: "[*].c")
            }
            #expect(found == StreamResult([Row(id: 1)], .typeMismatch("#1.c")))
        }

        let tables = #"{"a":[ ],"b":{"k":1},"c":[2]}"#
        #expect(
            streamed(tables, converting) { try $0.entries(Int.self, from: $1, at: "*") }
                == StreamResult([Entry(key: "k", value: 1)], .typeMismatch("c")))
        let empty = await Decoded(converting) {
            try $0.entries(Int.self, from: .string(#"{"all":[]}"#), at: "all.*").collect()
        }
        #expect(empty.value == [] && empty.repairs == ["converted all"])
    }

    /// Each real row has an ID of its own, so a row without one, or with one twice, was invented.
    @Test func leniencyNeverYieldsARecordThatTheFileDoesNotHold() throws {
        struct Page: Decodable { let rows: [Row] }
        struct MappedPage: Mappable {
            let rows: [MappedRow]
            init(map: Mapper) throws { rows = try map.from("rows") ?? [] }
        }
        var (random, next, yielded) = (SeededRandom(7), 0, 0)
        func row() -> String {
            next += 1
            return random.pick([#"{"id":\#(next)}"#, #"{"x":0,"id":"\#(next)"}"#, #"{"id":{"$numberInt":"\#(next)"}}"#])
        }
        func junk() -> String { random.pick(["false", "null", "0", #""""#, #""none""#, "[]"]) }
        func rows() -> String {
            let items = (0..<random.int(0...3)).map { _ in random.int(0...3) == 0 ? junk() : row() }
            switch random.int(0...5) {
            case 0: return "[\(items.joined(separator: ","))]"
            case 1:
                return "{\(items.enumerated().map { #""\#($0.offset * 3)":\#($0.element)"# }.joined(separator: ","))}"
            case 2: return random.pick(["{}", #"{"error":"x"}"#, #"{"500":{"error":"x"}}"#, #"{"data":\#(row())}"#])
            case 3: return JSONValue.string(rows()).description
            case 4: return junk()
            default: return row()
            }
        }
        for _ in 0..<1500 {
            next = 0
            let pages = (0..<3).map { _ in #"{"rows":\#(rows())}"# }
            let json = "[\(pages.joined(separator: ","))]"
            let damaged = pages.map { random.int(0...3) == 0 ? String($0.prefix(random.int(1...$0.count))) : $0 }
                .joined(separator: random.pick(["\n", "\r", "\r\n", "\n\u{1E}", "\0\0\0\0"]))
            let decoder = StreamDecoder.lenient
            for ids in [
                try decoder.decode([Page].self, from: .string(json)).flatMap(\.rows).map(\.id),
                try decoder.decode([MappedPage].self, from: .string(json)).flatMap(\.rows).map(\.id),
                StreamResult { try decoder.elements(Row.self, from: .string(json), at: "[*].rows") }.records.map(\.id),
                try decoder.lines(Page.self, from: .string(damaged)).results.flatMap { (try? $0.get())?.rows ?? [] }
                    .map(\.id),
            ] {
                let real = ids.compactMap { $0 }.filter { 1...max(next, 1) ~= $0 }
                #expect(real.count == ids.count && zip(real, real.dropFirst()).allSatisfy(<), "\(json) \(damaged)")
                yielded += ids.count
            }
        }
        #expect(yielded > 5000)
    }
}
