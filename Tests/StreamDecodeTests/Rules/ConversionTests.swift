import Foundation
import StreamDecode
import Testing

@Suite struct ConversionTests {
    private func converts<Value: Decodable & Equatable>(
        _ cases: KeyValuePairs<String, Value>, sourceLocation: SourceLocation = #_sourceLocation
    ) async {
        for (json, value) in cases {
            let found = await bothFronts(Value.self, json, .allowing(.coerceTypes), sourceLocation: sourceLocation)
            #expect(
                found.value?.v == value && found.repairs == ["converted v"], "\(json): \(found)",
                sourceLocation: sourceLocation)
        }
    }

    private func refuses<Value: Decodable & Equatable>(
        _ type: Value.Type, _ cases: String..., sourceLocation: SourceLocation = #_sourceLocation
    ) async {
        for json in cases.map({ #"{"v":\#($0)}"# }) {
            let found = await everyWay(Box<Value>.self, json, .allowing(.coerceTypes), sourceLocation: sourceLocation)
            let strict = Outcome { try StreamDecoder().decode(Box<Value>.self, from: .string(json)) }
            #expect(
                found.failure != nil && found.outcome == strict && found.repairs.isEmpty, "\(json)",
                sourceLocation: sourceLocation)
        }
    }

    @Test func integers() async {
        await converts([
            #""18""#: 18, #"" 18 ""#: 18, #""007""#: 7, #""18.0""#: 18, "88.01": 88, #""88.01""#: 88, "-88.9": -88,
            "true": 1, "false": 0,
            #""+1e2""#: 100, #""\u0031""#: 1, #""9223372036854775807""#: Int.max,
        ])
        await refuses(
            Int.self, "1e300", #""9223372036854775808""#, #""""#, #""1,234""#, #""0x10""#, #""nan""#, #""-""#,
            #""1 2""#, "null", "[1]")
        await refuses(UInt8.self, #""256""#, #""-1""#)
    }

    @Test func fractions() async {
        await converts([#""1.5""#: 1.5, #"" -2e3""#: -2000, #"".5""#: 0.5, "true": 1.0])
        await converts([#""0.1""#: Float(0.1)])
        #if FULL_FOUNDATION
        await converts([#""0.1""#: CGFloat(0.1)])
        #endif
        await converts([#""0.1""#: Decimal(string: "0.1")!, #""+.5""#: 0.5, "true": 1])
        await refuses(Double.self, #""""#, #""1,5""#, #""N/A""#, #""inf""#, #""1e999""#, #""1e""#, #"".""#)
        await refuses(Decimal.self, #""1,5""#, #""1abc""#)
    }

    @Test func stringsAndBooleans() async {
        await converts(["712345678901234567": "712345678901234567", "1.50": "1.50", "true": "true"])
        await refuses(String.self, "[]", "{}", "null")
        await converts([
            "0": false, "-0.0": false, "2": true, "0.5": true, #""TRUE""#: true, #""Yes""#: true, #""no""#: false,
            #""1""#: true, #""0""#: false, #""false""#: false,
        ])
        await refuses(Bool.self, #""2""#, #""ye""#, #""""#)
        await refuses(URL.self, "5")
    }

    @Test func theWordsOfDatabasesAndProtobuf() async {
        await converts([
            #""Y""#: true, #""n""#: false, #""t""#: true, #""F""#: false, #""On""#: true, #""OFF""#: false,
        ])
        await converts([#""Infinity""#: Double.infinity, #""-Infinity""#: -.infinity])
        await converts([#""-Infinity""#: -Float.infinity])
        await refuses(Double.self, #""nan""#, #""infinity""#, #""+Infinity""#, #"" NaN""#)
        await refuses(Decimal.self, #""NaN""#, #""Infinity""#)
        await refuses(Int.self, #""NaN""#)
        struct Nothing: Decodable, Equatable {
            let double: Double, float: Float
            static func == (left: Self, right: Self) -> Bool {
                [left, right].allSatisfy { $0.double.isNaN && $0.float.isNaN }
            }
        }
        let found = await everyWay(Nothing.self, #"{"double":"NaN","float":"NaN"}"#, .lenient)
        #expect(found.value?.double.isNaN == true && found.repairs == ["converted double", "converted float"])
    }

    @Test func base64OfEveryKind() async {
        let bytes = Data([0xFB, 0xFF, 0xBF, 0x01])
        await converts([#""-_-_AQ==""#: bytes, #""+/+/AQ""#: bytes, #""-_-_AQ""#: bytes, #""+/+/\r\nAQ==\n""#: bytes])
        await refuses(Data.self, #""hello world""#, #""-/-/AQ""#, #""AAAAA""#, #""AB""#, #""\n""#)
        struct Model: Decodable, Equatable { @Lenient var v: Data }
        #expect(await likeFoundation(Model.self, #"{"v":"-_-_AQ"}"#).value?.v == bytes)
    }

    @Test func theWrappersOfMongoDB() async {
        enum Level: Int, Decodable { case high = 2 }
        await converts([#"{"$oid":"5f1d7f3e9b1e8b0017a1b2c3"}"#: "5f1d7f3e9b1e8b0017a1b2c3"])
        await converts([#"{"$numberInt":"7"}"#: 7, #"{"$numberLong":"-9223372036854775808"}"#: Int.min])
        await converts([#"{"$numberDouble":"1.5"}"#: 1.5, #"{"$numberDouble":"-Infinity"}"#: -Double.infinity])
        await converts([#"{"$numberDecimal":"0.1"}"#: Decimal(string: "0.1")])
        await converts([#"{"$numberInt":"2"}"#: Level.high])
        await converts([
            #"{"$date":"2024-03-15T09:30:00.250Z"}"#: Date(timeIntervalSince1970: 1_710_495_000.25),
            #"{"$date":{"$numberLong":"-63158400000"}}"#: Date(timeIntervalSince1970: -63_158_400),
            #"{"$date":"20240315"}"#: Date(timeIntervalSince1970: 1_710_460_800),
            #"{"$date":{"$numberLong":"2000"}}"#: Date(timeIntervalSince1970: 2),
            #"{"$date":2000}"#: Date(timeIntervalSince1970: 2),
        ])
        await refuses(Int.self, #"{"$numberInt":"x"}"#, #"{"$numberInt":"1","a":2}"#, #"{"$other":"1"}"#, "{}")
        await refuses(Date.self, #"{"$date":{"$date":0}}"#, #"{"$date":1e300}"#, #"{"$date":null}"#)
        #expect(await everyWay(Int.self, #"{"$numberInt":"7"}"#, .lenient).value == 7)
        #expect(await everyWay(Int.self, #"{"$numberInt":"7"}"#).failure == .typeMismatch(""))
        #expect(await bothFronts([Int?].self, #"[{"$numberInt":"1"},2]"#).repairs == ["converted v[0]"])
        #expect(await bothFronts(CGPoint.self, #"[{"$numberDouble":"1.5"},2]"#).value?.v == CGPoint(x: 1.5, y: 2))
        #expect(await bothFronts([String: String].self, #"{"$oid":"a"}"#).value?.v == ["$oid": "a"])
    }

    @Test func sizesAndEnums() async {
        enum Level: Int, Decodable {
            case low = 1
            case high
        }
        enum Code: String, Decodable { case seven = "7" }
        #if FULL_FOUNDATION
        let size = CGSize(width: 320, height: 480)
        await converts([#""320x480""#: size, #""320X480""#: size, #""320, 480""#: size])
        await refuses(CGSize.self, #""320""#, #""1x2x3""#)
        #endif
        await converts([#""2""#: Level.high])
        await converts(["7": Code.seven])
        await refuses(Level.self, #""3""#, "3")
    }

    @Test func aLoneValueBecomesAnArray() async {
        await converts([#""red""#: ["red"]])
        await converts([#"{"v":1}"#: [Box(v: 1)]])
        await converts(["3": Set([3])])
        await refuses([String].self, #""""#, "null", "true")
        await refuses([[Int]].self, "5")
        #expect(await fromEverySource([Int].self, "5", .lenient).failure == .typeMismatch(""))
    }

    @Test func jsonInsideAString() async {
        struct Holder: Decodable, Equatable {
            let model: Box<Int>
            let list: [String]
            let table: [String: [Int]]
            let text: String
        }
        let json = #"{"model":"{\"v\":1}","list":" [\"a\"]","table":"{\"k\":\"[2]\"}","text":"[3]"}"#
        let found = await everyWay(Holder.self, json, .allowing(.embeddedJSON))
        #expect(found.value == Holder(model: Box(v: 1), list: ["a"], table: ["k": [2]], text: "[3]"))
        #expect(found.repairs == ["model", "list", "table", "table.k"].map { "embeddedJSON \($0)" })
        #expect(await everyWay(Holder.self, json, .allowing(.coerceTypes)).failure == .typeMismatch("model"))
        #expect(await everyWay(Box<[String]>.self, #"{"v":"[oops"}"#, .lenient).value?.v == ["[oops"])
        #expect(await fromEverySource([Int].self, #""[1]""#, .lenient).failure == .typeMismatch(""))
    }

    @Test func aProbingTypeTakesTheSameCaseAsInStrictMode() async {
        enum ID: Decodable, Equatable {
            case number(Int)
            case text(String)

            init(from decoder: any Decoder) throws {
                let container = try decoder.singleValueContainer()
                self = try (try? container.decode(Int.self)).map(ID.number) ?? .text(container.decode(String.self))
            }
        }
        let found = await everyWay([ID].self, #"["18",18,true]"#, .lenient)
        #expect(found.value == [.text("18"), .number(18), .number(1)] && found.repairs == ["converted [2]"])
    }

    @Test func nothingIsRepairedInsideAStrictType() async {
        struct Cat: StrictlyDecoded, Equatable { let lives: Box<Int> }
        #expect(await everyWay(Cat.self, "{}", .lenient).failure == .keyNotFound("lives"))
        #expect(await everyWay(Cat.self, #"{"lives":{"v":"9"}}"#, .lenient).failure == .typeMismatch("lives.v"))
        #expect(await everyWay(Box<Cat?>.self, #"{"v":{"lives":{}}}"#, .lenient).value == Box(v: nil))
    }

    @Test func aRepairDescribesItself() throws {
        struct Airport: Decodable { let lat: Double, name: String }
        let (repairs, log) = (Recorder<Repair>(), RepairLog(maxRows: 1))
        let decoder = StreamDecoder.lenient.with { $0.onRepair = repairs.add }
        _ = try decoder.decode([Airport].self, from: .string(#"[{"lat":"1.5"}]"#))
        #expect(
            repairs.all.map(\.description) == [
                #"[0].lat in Airport: expected Double, found string "1.5"; converted"#,
                "[0].name in Airport: expected String, found absent; used the empty value",
            ])
        DispatchQueue.concurrentPerform(iterations: 1200) { _ in repairs.all.forEach(log.record) }
        #expect(log.count == 2400 && log.count(of: .defaulted) == 1200 && log.rows.count == 1)
        #expect(log.description.hasPrefix("[*].lat        string → Double  1,200×  converted\n(other paths)"))
    }
}
