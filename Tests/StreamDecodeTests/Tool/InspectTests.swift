import Foundation
import StreamDecode
import Testing

@testable import streambench

/// `.ci/models` compiles generated models and checks their values. These tests are about what is chosen.
@Suite struct InspectTests {
    private func inspect(
        _ json: String, at path: JSONPath = .root, lenient: Bool = false, _ options: ModelOptions = ModelOptions()
    ) throws -> Inspection {
        try Inspection(
            EventReading(decoder: lenient ? .lenient : StreamDecoder(), path: path), files: [{ .string(json) }],
            options: options)
    }

    private func source(_ json: String, lenient: Bool = false, _ options: ModelOptions = ModelOptions()) throws
        -> String
    {
        try inspect(json, lenient: lenient, options).draft(file: "-", isLines: false, readsAgain: true).models.source
    }

    /// Each type as `struct Name { a: Int; b: String }`, with only its properties or cases.
    private func outline(_ json: String, lenient: Bool = false, _ options: ModelOptions = ModelOptions()) throws
        -> [String]
    {
        try source(json, lenient: lenient, options).components(separatedBy: "\n}").dropLast().map { declaration in
            let lines = declaration.split(separator: "\n").map { $0.components(separatedBy: "  //")[0] }
            let head = lines.first { $0.hasSuffix("{") }!.prefix { $0 != ":" }
            let members = lines.filter {
                ["    let ", "    var ", "    case "].contains(where: $0.hasPrefix) && !$0.hasSuffix("{")
                    && !$0.hasSuffix("\"")
            }
            return "\(head) { \(members.map { $0.dropFirst(8).drop { $0 == " " } }.joined(separator: "; ")) }"
        }
    }

    private func call(_ json: String, at path: JSONPath = .root) throws -> String {
        let calls = try [true, false].map {
            try inspect(json, at: path).draft(file: "-", isLines: false, readsAgain: $0).call
        }
        #expect(calls[0].lines == calls[1].lines)
        return "\(calls[0].stream ?? "decode") \(calls[0].type) \(JSONPath(calls[0].path))"
    }

    private func array(_ count: Int, _ element: (Int) -> String) -> String {
        "[" + (0..<count).map(element).joined(separator: ",") + "]"
    }

    @Test(arguments: [
        ("[1,2] [3,4] [[5]]", "[JSONValue]", "[JSONValue]"), (#"false false "a.png""#, "JSONValue", "JSONValue"),
        (#"[] [] {"colour":"red"}"#, "JSONValue", "[String: String]"), (#"12345 23456 "01234""#, "JSONValue", "String"),
        (#"1 "2" null"#, "JSONValue?", "Int?"), (#"1 "2.50""#, "JSONValue", "Double"),
        (#"1 """#, "JSONValue", "String"),
        (#"1 "+49""#, "JSONValue", "String"), ("1 [1]", "JSONValue", "JSONValue"), ("1 2.5", "Double", "Double"),
        ("0.5 9007199254740993", "Decimal", "Decimal"), ("-65.613616999999977", "Double", "Double"),
        ("0.12345678901234567891", "Decimal", "Decimal"), ("1e999", "JSONValue", "JSONValue"),
        ("1e-999", "JSONValue", "JSONValue"),
        ("1 9223372036854775808", "UInt64", "UInt64"), ("-1 9223372036854775808", "Decimal", "Decimal"),
        ("0.5 10000000000000000", "Decimal", "Decimal"),
        (#""2021-03-04" "2021-03-05""#, "Date", "Date"), (#""2021-03-04T05:06:07Z""#, "Date", "Date"),
        (#""2021-03-04T05:06:07.000Z""#, "Date", "Date"), (#""2021-03-04T05:06:07""#, "String", "String"),
        (#""2021-03-04T05:06:07+01:00""#, "String", "String"), (#""2021-03-04T05:06:07.5Z""#, "String", "String"),
        (#""2021-03-04" "2021-03-04T05:06:07Z""#, "String", "String"), (#""2021-03-04" "soon""#, "String", "String"),
        (#""9999-12-31T23:59:59.999999Z""#, "String", "String"), (#""2016-12-31T23:59:60Z""#, "String", "String"),
        (#""2021-02-30""#, "String", "String"), (#""10.11.2021""#, "String", "String"),
        (#""2021-03-04T05:06:07.123456789Z""#, "String", "String"),
    ])
    func aTypeHoldsEveryValue(values: String, strict: String, lenient: String) throws {
        let json = "[" + values.split(separator: " ").map { #"{"v":\#($0)}"# }.joined(separator: ",") + "]"
        #expect(try outline(json) == ["struct Item { v: \(strict) }"])
        #expect(try outline(json, lenient: true) == ["struct Item { v: \(lenient) }"])
    }

    @Test func datesBringTheirStrategy() throws {
        let json = #"{"on":["2021-03-04"],"to":"2021-03-05","at":"2021-03-04T05:06:07Z"}"#
        #expect(try outline(json) == ["struct Root { on: [Date]; to: Date; at: String }"])
        #expect(try source(json).contains("static let dateStrategy: DateStrategy? = .day"))
        #expect(try source(json, ModelOptions(style: .macro)).contains("@From(date: .iso8601) var at: Date"))
        #expect(try source(#"["2021-03-04"]"#).hasSuffix("typealias Root = [String]"))
        #expect(try !source(json, ModelOptions(findsDates: false)).contains("Date"))
    }

    @Test func aNullAndAnAbsentKeyAreToldApart() throws {
        let json = #"[{"a":null,"b":null,"c":null},{"a":1,"b":1,"d":1},{"a":1,"b":1,"c":1}]"#
        #expect(try outline(json) == ["struct Item { a: Int?; b: Int?; c: Int??; d: Int? }"])
        let macro = try source(json, ModelOptions(style: .macro))
        #expect(
            macro.contains("@Mappable(nulls: .written)") && macro.contains("var b: Int?\n")
                && macro.contains("var d: Int??"))
    }

    @Test func objectsThatShareOnlyTheCommonKeysStayApart() throws {
        func members(_ keys: String) -> String {
            keys.split(separator: " ").map { #""\#($0)":1"# }.joined(separator: ",")
        }
        let common = members("id node url name created updated")
        let json = """
            [{"repository":{\(common),\(members("owner forks stars topics language license branch size"))}},
             {"repository":{"id":1},"milestone":{\(common),"due":1}}]
            """
        #expect(try outline(json)[0] == "struct Item { repository: Repository; milestone: Milestone? }")
        let rare = "name body title color state note role base head label owner".split(separator: " ")
        let changes = array(12) {
            $0 < 11
                ? #"{"changes":{"\#(rare[$0])":{"from":1}}}"#
                : #"{"changes":{"issue":{\#(common),\#(members("a b c")),"d":""}}}"#
        }
        #expect(try outline(changes)[0] == "struct Item { changes: Changes }")
    }

    @Test func aPayloadHasItsTag() throws {
        let json = #"[{"op":"add","n":1},{"op":"move","from":"a"},{"op":"copy","from":"b"}]"#
        for style in ModelOptions.Style.allCases {
            let source = try source(json, ModelOptions(style: style, tags: .named("op")))
            #expect(["add", "move", "copy"].allSatisfy { source.contains("let op = \"\($0)\"") }, "\(source)")
        }
    }

    @Test func taggedRecordsBecomeAnEnumWhereverTheTagStands() throws {
        let json = #"[{"op":"add","value":1},{"from":"a","op":"move"},{"op":"stop"},{"value":2,"op":"add"}]"#
        #expect(
            try outline(json) == [
                "enum Item { add(Add); move(Move); stop; unknown(JSONValue) }", "struct Add { value: Int }",
                "struct Move { from: String }",
            ])
        #expect(
            try source(json, ModelOptions(style: .mappable)).contains(#"case "move": self = .move(try map.from(""))"#))
    }

    @Test func aTagIsFoundByWhatItExplainsAndNotByItsName() throws {
        let json = array(52 * 4) {
            #"{"city":"c\#($0 % 3)","what":"e\#($0 % 52)","f\#($0 % 52)":1,"g\#($0 % 52)":true}"#
        }
        let types = try outline(json)
        #expect(types.count == 53 && types[1] == "struct E0 { city: String; f0: Int; g0: Bool }")
        #expect(
            try outline(array(30) { $0 % 2 == 0 ? #"{"type":"a","n":1}"# : #"{"type":"b","n":1,"x":1}"# }) == [
                "struct Item { type: String; n: Int; x: Int? }"
            ])
    }

    @Test func aStringThatOnlyGoesWithSomeOptionalsIsNoTag() throws {
        let shared = "abcdefghijkl".map { #""\#($0)":1"# }.joined(separator: ",")
        let extras = [#""power":1,"toughness":2"#, #""loyalty":3"#, #""mana":"G""#]
        let cards = array(60) { #"{"type":"t\#($0 % 3)",\#(shared),\#(extras[$0 % 3])}"# }
        #expect(try outline(cards).map { $0.hasPrefix("struct Item") && $0.contains("loyalty: Int?") } == [true])
        #expect(try outline(cards, ModelOptions(tags: .named("type"))).count == 4)
        let padded = array(60) { $0 % 2 == 0 ? #"{"type":"a","x":1,"y":null}"# : #"{"type":"b","x":null,"y":1}"# }
        #expect(try outline(padded) == ["struct Item { type: String; x: Int?; y: Int? }"])
        let contents = array(60) {
            #"{"mimeType":"m\#($0 % 3)","size":1,"text":"","\#($0 % 3 == 0 ? "encoding" : "gain")":1}"#
        }
        #expect(try outline(contents).count == 1)
        // One type could not hold that field, however much else is shared.
        let typed = array(60) { #"{"type":"t\#($0 % 2)",\#(shared),"value":\#($0 % 2 == 0 ? "1" : "[1]")}"# }
        #expect(try outline(typed)[0].hasPrefix("enum Item"))
        #expect(try outline(typed, ModelOptions(tags: .none)).count == 1)
        #expect(throws: RunError.self) { try outline(typed, ModelOptions(tags: .named("a"))) }
    }

    @Test func aTagInsideAnObjectThatHasNoneIsKept() throws {
        let shared = "abcdefghijkl".map { #""\#($0)":1"# }.joined(separator: ",")
        let json = array(60) {
            #"{"method":"m\#($0 % 2)",\#(shared),"own\#($0 % 2)":1,"cause":{"type":"c\#($0 % 3)","\#(["u", "v", "w"][$0 % 3])":1}}"#
        }
        #expect(try outline(json).prefix(2).map { $0.prefix { $0 != "{" } } == ["struct Item ", "enum Cause "])
    }

    @Test func whatEveryVariantHasIsAPropertyOfTheEnum() throws {
        let json = #"[{"op":"a","n":1,"tags":[],"x":1,"y":1},{"op":"b","n":1.5,"tags":["t"],"z":1,"w":1}]"#
        let getters = try source(json).split(separator: "\n").filter { $0.hasPrefix("    var ") && $0.hasSuffix("{") }
        #expect(getters == ["    var op: String {", "    var n: Double? {", "    var tags: [String]? {"])
    }

    @Test func anObjectThatEveryVariantHasIsAPropertyToo() throws {
        let json = array(12) {
            #"{"op":"o\#($0 % 2)","f\#($0 % 2)":1,"user":{"id":1\#($0 == 1 ? #","bot":true"# : "")}}"#
        }
        #expect(try source(json).contains("var user: User? {"))
    }

    @Test func nothingIsGuessedForNullOrEmpty() throws {
        #expect(
            try outline(#"{"a":null,"b":[],"c":{}}"#) == [
                "struct Root { a: JSONValue?; b: [JSONValue]; c: [String: JSONValue] }"
            ])
        #expect(try source(#"{"a":null}"#).contains("// Always null"))
        #expect(
            try outline(#"{"request":{"id":null},"customer":{"id":"a"}}"#)[1] == "struct Request { id: JSONValue? }")
    }

    @Test func enumsAndDatesAreOptions() throws {
        let json = array(8) {
            #"{"state":"\#(["on", "off"][$0 % 2])","was":["\#(["on", "off"][$0 / 4])"],"id":"x\#($0)","at":"2021-03-0\#($0 % 2 + 1)"}"#
        }
        #expect(try outline(json) == ["struct Item { state: String; was: [String]; id: String; at: Date }"])
        #expect(
            try outline(json, ModelOptions(makesEnums: true, findsDates: false)) == [
                "struct Item { state: State; was: [State]; id: String; at: String }",
                "enum State { off; on; unknown(String) }",
            ])
        let spellings = array(9) { #"{"v":"\#(["a", #"\u00e9"#, #"e\u0301"#][$0 % 3])"}"# }
        #expect(try outline(spellings, ModelOptions(makesEnums: true)) == ["struct Item { v: String }"])
    }

    @Test func rowsOfOneLengthAndMixedTypesAreStructs() throws {
        let json = #"{"trades":[[1700000000,"BTC",1.5,null],[1700000001,"ETH",2,true]]}"#
        #expect(try outline(json)[1] == "struct Trade { field0: Int; field1: String; field2: Double; field3: Bool? }")
        #expect(try call(json) == "elements Trade trades")
        for other in [#"[[1,"a"],[2,"b",3]]"#, #"[[1,"a",3],[2,"b"]]"#, "[[1,2.5],[3,4.5]]", #"[[1,"a"]]"#] {
            #expect(try outline(other) == [])
        }
    }

    @Test func macroModelsNameOnlyTheKeysThatTheyMust() throws {
        #expect(
            try source(#"{"user_name":"a","is_on":true,"id":1,"a.b":2}"#, ModelOptions(style: .macro)).hasSuffix(
                #"""
                @Mappable(keys: .snakeCase)
                struct Root {
                    var userName: String
                    var isOn: Bool
                    var id: Int
                    @From(key: "a.b") var aB: Int
                }
                """#))
    }

    @Test func aSampleEndsAfterItsRecordsAndFilesAddUp() throws {
        let reading = EventReading(decoder: StreamDecoder(), limit: ("rows[*]", 3))
        let files = [#"{"rows":[{"a":1},{"a":2}]}"#, #"{"rows":[{"b":1},{"c":1},oops"#, "oops"]
        let inspection = try Inspection(reading, files: files.map { text in { .string(text) } })
        #expect(inspection.failure == nil && inspection.reading.hasReachedLimit)
        #expect(
            try inspection.draft(file: "-", isLines: false, readsAgain: true).models.source.contains(
                "a: Int?\n    var b: Int?\n}"))
    }

    @Test func variantsHaveTheirOwnPayloadsAndShareTheRest() throws {
        let json = array(12) {
            #"{"type":"\#($0 % 2 == 0 ? "Push" : "Fork")","actor":{"id":1},"body":{"\#($0 % 2 == 0 ? "ref" : "to")":1}}"#
        }
        #expect(
            try outline(json).dropFirst() == [
                "struct Push { actor: ActorInfo; body: PushBody }", "struct Fork { actor: ActorInfo; body: ForkBody }",
                "struct ActorInfo { id: Int }", "struct PushBody { ref: Int }", "struct ForkBody { to: Int }",
            ])
    }

    @Test func nearlyEqualShapesAndSiblingCollectionsShareAType() throws {
        let json =
            #"{"a":{"author":{"id":1,"name":"x"}},"b":{"n":1,"author":{"id":1,"name":"x","url":"u"}},"cats":[{"p":1,"q":2,"r":3}],"dogs":[{"p":1,"q":2,"r":3,"s":4}]}"#
        #expect(
            try outline(json) == [
                "struct Root { a: A; b: B; cats: [Cat]; dogs: [Cat] }", "struct A { author: Author }",
                "struct B { n: Int; author: Author }",
                "struct Cat { p: Int; q: Int; r: Int; s: Int? }",
                "struct Author { id: Int; name: String; url: String? }",
            ])
        #expect(try outline(#"{"a":{"id":1},"b":{"id":"x"}}"#).count == 3)
    }

    @Test func typesThatHoldThemselvesCanBeDeclared() throws {
        #expect(
            try outline(#"[{"n":1,"kids":[{"n":2,"kids":[{"n":3}]}]}]"#) == ["struct Item { n: Int; kids: [Item]? }"])
        #expect(try outline(#"{"n":1,"next":{"n":2,"next":null}}"#) == ["final class Root { n: Int; next: Root? }"])
    }

    @Test(arguments: [
        #"{"dependencies":{"left-pad":"1.0.0"}}"#, #"{"needs":{"a":"^1.0","b":">=2"}}"#,
        #"{"names":{"337100890":"x"}}"#,
        #"{"types":{"text/html":"x"}}"#, #"{"codes":{"200":"a","404":"b","default":"c"}}"#,
    ])
    func keysThatAreDataMakeADictionary(json: String) throws {
        #expect(try outline(json).map { $0.hasSuffix(": [String: String] }") } == [true])
    }

    @Test func fieldNamesWithDigitsDoNot() throws {
        #expect(try outline(#"{"md5":"a","sha256":"b"}"#) == ["struct Root { md5: String; sha256: String }"])
    }

    @Test func noTypeHidesOneOfSwifts() throws {
        let keys = [
            "actor", "array", "clock", "data", "mirror", "process", "result", "slice", "task", "thread", "type", "unit",
        ]
        let types = try outline("{" + keys.map { #""\#($0)":{"\#($0)Field":1}"# }.joined(separator: ",") + #","n":1}"#)
        #expect(
            types.dropFirst().map { String($0.split(separator: " ")[1]) }
                == keys.map { $0.capitalized + ($0 == "process" ? "Record" : "Info") })
    }

    @Test func theCallStreamsWhatAPersonMeans() throws {
        let ring = array(50) { "[\($0),1.5]" }
        #expect(
            try call(#"{"type":"x","features":[{"geometry":{"coordinates":[\#(ring)]}}]}"#)
                == "elements Feature features")
        #expect(try call(#"{"pages":[{"rows":\#(array(20) { #"{"n":\#($0)}"# })}]}"#) == "elements Row pages[*].rows")
        #expect(try call(#"{"1":{"a":1},"2":{"a":2}}"#) == "entries Item ")
        #expect(try call(#"{"name":"a package","version":"1","tags":["a"]}"#) == "decode Root ")
        #expect(try call(#"{"a":1} {"a":2}"#) == "values Root ")
    }

    @Test func anEnvelopeThatLooksLikeItsRecordsStaysApart() throws {
        let common = #""a":1,"b":1,"c":1,"d":1,"e":1,"f":1"#
        let rows = array(40) { #"{"type":\#($0 % 2 == 0 ? #""b","y":1"# : #""c","rows":[1]"#),\#(common)}"# }
        #expect(try call(#"{"type":"feed",\#(common),"rows":\#(rows)}"#) == "elements Row rows")
        let tree = array(40) {
            $0 % 2 == 0 ? #"{"type":"leaf","n":1}"# : #"{"type":"node","kids":[{"type":"leaf","n":1}]}"#
        }
        #expect(try call(#"{"type":"node","kids":\#(tree)}"#) == "elements Root kids")
    }

    @Test func aFileThatIsCutKeepsItsCall() throws {
        #expect(
            try call(#"{"meta":{"a":1},"rows":\#(array(20) { #"{"n":\#($0)}"# }.dropLast(3))"#) == "elements Row rows")
    }

    @Test func whatThereIsNoRoomToLookIntoIsAJSONValue() throws {
        var random = SeededRandom(1)
        let json = array(1500) { _ in
            (0..<30).reduce("1") { inner, _ in random.pick(["[\(inner)]", #"{"a":\#(inner)}"#]) }
        }
        let root = try inspect(json).root
        let shapes = Occurrence.all(in: root).flatMap(\.object.children).flatMap(\.shape.withElements)
        #expect(shapes.count <= 20_000 && shapes.contains { $0.tally[.unread] > 0 })
    }

    @Test func aBranchIsSurveyedByItself() throws {
        let json = #"{"a":[{"u":{"n":1}},{"u":{"n":2}},{"u":{"s":"x"}}],"b":{"u":{"other":1}}}"#
        #expect(try inspect(json, at: "a[*].u").root.object?.fields.map(\.key) == ["n", "s"])
        #expect(try inspect(json, at: "a[2].u").root.object?.fields.map(\.key) == ["s"])
        #expect(try call(json, at: "a[*].u") == "matches Root a[*].u" && call(json, at: "a") == "elements Item a")
        #expect(throws: RunError.self) { try inspect(json, at: "c") }
    }

    @Test func aBranchShowsThePathsThatTheOverviewLeavesOut() throws {
        let fields = (0..<250).map {
            #""k\#(String($0, radix: 2).map { $0 == "0" ? "a" : "b" }.joined())":\#($0 % 2 == 0 ? "1" : "true")"#
        }
        let json = #"{"wide":{\#(fields.joined(separator: ","))},"last":1}"#
        let overview = ShapeReport(try inspect(json).root, branch: nil).description
        #expect(
            overview.contains("53 more paths") && overview.contains("\nlast ") && !overview.contains("wide.kbbbbbaab"))
        #expect(ShapeReport(try inspect(json, at: "wide").root, branch: "wide").description.contains("wide.kbbbbbaab"))
    }

    @Test func theShapesStayFewWhateverTheKeys() throws {
        let json = array(300) { row in
            "{" + (0..<100).map { #""k\#(row)":{"a\#($0)":"v\#($0)","x\#(row * 100 + $0)":1}"# }.joined(separator: ",")
                + "}"
        }
        #expect(Occurrence.all(in: try inspect(json).root).reduce(0) { $0 + $1.object.fieldCount } <= 20_000)
    }

    @Test func whatCameBeforeAFaultIsDescribed() throws {
        let inspection = try inspect(#"[{"type":"a","x":1},{"type":"b","y":1},{"type""#)
        #expect(inspection.failure?.syntax?.kind == .truncated)
        #expect(try inspection.draft(file: "-", isLines: false, readsAgain: true).call.type == "Item")
    }
}
