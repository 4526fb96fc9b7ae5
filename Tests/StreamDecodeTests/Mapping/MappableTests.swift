import Foundation
import StreamDecode
import Testing

private enum Level: Int, Mappable {
    case low = 1
    case high
}
private enum Kind: String, Mappable, Encodable { case city, town }

private struct Country: Mappable, Equatable {
    let name: String
    let continent: String?
    let cities: [String]

    init(map: Mapper) throws {
        name = try map.from("name")
        continent = try map.from("location.continent")
        cities = try map.from("cities") ?? []
    }
}

private protocol Mapping {
    static func run(_ map: Mapper) throws -> [Any?]
}

private struct Mapped<Steps: Mapping>: Mappable, Equatable {
    let text: String

    init(map: Mapper) throws { text = try Steps.run(map).map { $0.map { "\($0)" } ?? "nil" }.joined(separator: " ") }
}

private struct Field<Value: Decodable & Equatable>: Mappable, Equatable {
    let v: Value

    init(map: Mapper) throws { v = try map.from("v") }
}

@Suite struct MappableTests {
    @Test func pathsOptionalsAndDefaults() async {
        let full = await likeFoundation(
            Country.self, #"{"location":{"continent":"Asia"},"cities":["a"],"name":"Japan"}"#
        ).value
        #expect(full?.name == "Japan" && full?.continent == "Asia" && full?.cities == ["a"])
        for rest in [
            "", #","location":null,"cities":null"#, #","location":5,"cities":{}"#, #","location":{"continent":[]}"#,
        ] {
            let sparse = await likeFoundation(Country.self, #"{"name":"x"\#(rest)}"#).value
            #expect(sparse?.continent == nil && sparse?.cities == [])
        }
    }

    @Test func aRequiredValueThrowsWithItsWholePath() async {
        enum Deep: Mapping {
            static func run(_ map: Mapper) throws -> [Any?] { [try map.from("a.b[1]") as Int] }
        }
        let cases: [(String, Failure)] = [
            ("{}", .keyNotFound("#0.a")), (#"{"a":{"b":[1]}}"#, .keyNotFound("#0.a.b.#1")),
            (#"{"a":7}"#, .typeMismatch("#0.a")),
            (#"{"a":null}"#, .valueNotFound("#0.a")), (#"{"a":{"b":[1,"x"]}}"#, .typeMismatch("#0.a.b.#1")),
            ("5", .typeMismatch("#0")),
        ]
        for (json, failure) in cases {
            #expect(await likeFoundation([Mapped<Deep>].self, "[\(json)]") == .failure(failure))
        }
        #expect(await everyWay(Field<Field<Int?>?>.self, #"{"v":5}"#).value.map(\.v) == .some(nil))
    }

    @Test func everySpelling() async {
        enum Steps: Mapping {
            static func run(_ map: Mapper) throws -> [Any?] {
                let (key, path): (String, JSONPath) = ("AAA.`2`", "AAA[0]")
                let id: Int = try map.id()
                let missing: Int = try map.missing() ?? -1
                let nick: String = try map.from(anyOf: "nick_name", "bad", "realName")
                let none: Int? = try map.from(anyOf: "x", "bad")
                return [
                    try map.from(key) as Int, try map.from(path) as Int,
                    try map.from("a.file", keyPathIsNested: false) as Int, id, missing,
                    nick, none, try map.getValue("id", as: String.self), map.getValue(keyPath: "AAA"),
                    map.getValue(keyPath: "no"),
                    map.getRootValue()["id"], map.keys.count, map.userInfo.count,
                    try map.from("a rather long key, é") as Bool,
                ]
            }
        }
        let json =
            #"{"AAA":[1,2,3],"a.file":4,"id":5,"nick_name":null,"bad":{},"realName":"r","a rather long key, é":true}"#
        #expect(
            await likeFoundation(Mapped<Steps>.self, json).value?.text == "3 1 4 5 -1 r nil 5 [1,2,3] null 5 7 0 true")
    }

    @Test func aBadPathFailsTheModelEvenUnderLeniency() async {
        enum Wild: Mapping {
            static func run(_ map: Mapper) throws -> [Any?] { [try map.from("a.*") as Int?] }
        }
        enum Quiet: Mapping {
            static func run(_ map: Mapper) throws -> [Any?] { [map.getValue(keyPath: "a[")] }
        }
        #expect(await everyWay([Mapped<Wild>].self, "[{}]", .lenient).failure == .other("JSONPathError"))
        #expect(await everyWay([Mapped<Quiet>].self, "[{}]", .lenient).failure == .other("JSONPathError"))
    }

    @Test func everyKindOfValue() async {
        func check<Value: Decodable & Equatable>(_ json: String, _ value: Value) async {
            #expect(await likeFoundation(Field<Value>.self, #"{"v":\#(json)}"#).value?.v == value)
        }
        await check(#""https://example.com""#, URL(string: "https://example.com")!)
        await check(#""aGk=""#, Data("hi".utf8))
        await check("0.1", Decimal(string: "0.1")!)
        await check(#""2001-01-02""#, Date(timeIntervalSinceReferenceDate: 86_400))
        await check("978307200", Date(timeIntervalSinceReferenceDate: 0))
        await check(#"[1,"2",1]"#, Set<UInt8>([1, 2]))
        await check(#"{"k":[["1.5",null]]}"#, ["k": [[1.5, nil]]] as [String: [[Float?]]])
        await check(#"["2",1]"#, [Level.high, .low])
        await check(#""town""#, Kind.town)
        await check(#""red""#, ["red"])
        await check(#""{\"v\":1}""#, Box(v: 1))
        #expect(await likeFoundation(Field<Level>.self, #"{"v":3}"#) == .failure(.dataCorrupted("v")))
    }

    @Test func enumsWithPayloadsAndSubclasses() async {
        enum Shape: Mappable, Equatable {
            case circle(Double)
            case other

            init(map: Mapper) throws {
                self = try map.getValue("type", as: String.self) == "circle" ? .circle(map.from("r")) : .other
            }
        }
        class Animal: Mappable {
            let name: String
            required init(map: Mapper) throws { name = try map.from("name") }
        }
        final class Dog: Animal, Equatable {
            let tricks: Int
            required init(map: Mapper) throws {
                tricks = try map.from("tricks")
                try super.init(map: map)
            }
            static func == (left: Dog, right: Dog) -> Bool { (left.name, left.tricks) == (right.name, right.tricks) }
        }
        #expect(
            await likeFoundation([Shape].self, #"[{"r":2,"type":"circle"},{"type":"x"}]"#)
                == .value([.circle(2), .other]))
        #expect(await likeFoundation(Dog.self, #"{"name":"Rex","tricks":3}"#).value?.name == "Rex")
        #expect(try! Dog(JSONString: #"{"name":"Rex","tricks":"3"}"#).tricks == 3)
    }

    @Test func eitherKindHoldsTheOtherAndKeepsItsOwnRules() async {
        #expect(await likeFoundation(Box<Field<Box<Int>>>.self, #"{"v":{"v":{"v":1}}}"#).value?.v.v.v == 1)
        #expect(await likeFoundation(Box<Field<Int>>.self, #"{"v":{"v":"1"}}"#).value?.v.v == 1)
        #expect(await likeFoundation(Field<Box<Int>>.self, #"{"v":{"v":"1"}}"#) == .failure(.typeMismatch("v.v")))
    }

    @Test func dateStrategies() async {
        enum Steps: Mapping {
            static func run(_ map: Mapper) throws -> [Any?] {
                let before: Date = try map.from("a")
                map.dateStrategy = .millisecondsSince1970
                let (own, inner): ([Date], Field<Date>) = (try map.from("b"), try map.from("c"))
                return [before, own[0], inner.v].map(\.timeIntervalSince1970)
            }
        }
        let json = #"{"a":20000,"b":[20000],"c":{"v":20000}}"#
        #expect(await likeFoundation(Mapped<Steps>.self, json).value?.text == "20000.0 20.0 20000.0")
        #expect(
            await likeFoundation(Mapped<Steps>.self, json) { $0.dateDecodingStrategy = .millisecondsSince1970 }.value?
                .text == "20.0 20.0 20.0")
        let named = StreamDecoder().with { $0.dateDecodingStrategy = .deferredToDate }
        #expect(await everyWay(Mapped<Steps>.self, json, named).value?.text == "978327200.0 20.0 978327200.0")
    }

    @Test func repairsKeyRulesAndDefaultsApply() async {
        let found = await everyWay(
            Country.self, #"{"NAME":1,"location":{"c":{}}}"#,
            StreamDecoder().with { $0.keyRules = [.ignoreCase, .rename("c", to: "continent")] })
        #expect(found.value?.name == "1" && found.repairs == ["converted NAME", "defaulted location.c"])
        #expect(await everyWay(Country.self, "{}", .lenient).value?.name == "")
        #expect(
            await likeFoundation(Field<[String: Int]>.self, #"{"v":{"a_b":1}}"#) {
                $0.keyDecodingStrategy = .convertFromSnakeCase
            }.value?.v == ["a_b": 1])
    }

    @Test func oneLineInitialisers() throws {
        #expect(try Country(JSONString: #"{"name":"a"}"#).name == "a")
        #expect(try Country(JSON: ["name": 5, "location": ["continent": "Asia"]]).continent == "Asia")
        #expect(try Level(JSONObject: 2) == .high)
        #expect(throws: DecodingError.self) { try Country(JSONString: "{}") }
    }

    @Test func whatOneModelSetsOrMeetsStaysWithThatModel() async {
        enum Raw: Mapping {
            static func run(_ map: Mapper) throws -> [Any?] {
                [
                    map.getValue(keyPath: "raw"), map.getValue(keyPath: "id.x"), try map.from("id") as Int,
                    (try map.from("kid") as Field<Int>?)?.v,
                ]
            }
        }
        enum Dates: Mapping {
            static func run(_ map: Mapper) throws -> [Any?] {
                map.dateStrategy = .millisecondsSince1970
                let (same, own): (Field<Date>, Date) = (try map.from(""), try map.from("v"))
                return [same.v, own].map(\.timeIntervalSince1970)
            }
        }
        #expect(
            await everyWay([Mapped<Raw>].self, #"[null,{"raw":1,"id":2}]"#, .lenient).value?.map(\.text) == [
                "1 null 2 nil"
            ])
        #expect(
            await everyWay(Mapped<Raw>.self, #"{"raw":"\uD800","id":2,"kid":{"v":1}}"#).failure
                == .syntax(.invalidUnicode))
        #expect(await everyWay(Mapped<Dates>.self, #"{"v":20000}"#).value?.text == "20000.0 20.0")
    }

    @Test(.timeLimit(.minutes(10))) func aFailureUnderAnyOfIsReadOnce() {
        struct Tree: Mappable {
            let kids: [Tree]
            init(map: Mapper) throws { kids = try map.from(anyOf: "children", "items") }
        }
        let json = String(repeating: #"{"items":0,"children":["#, count: 60) + "{}" + String(repeating: "]}", count: 60)
        #expect(throws: DecodingError.self) { try Tree(JSONString: json) }
    }

    @Test func theModelProtocolsHoldUnderBothDecoders() async {
        struct Strict: Mappable, StrictlyDecoded, FinishesMapping, Equatable {
            var n: Int?
            init(map: Mapper) throws { n = try map.from("n") }
            mutating func didFinishMapping() { n = n.map { $0 + 1 } }
        }
        #expect(await likeFoundation(Strict.self, #"{"n":1,"huge":1e999,"bad":"\uD800"}"#).value?.n == 2)
        #expect(await likeFoundation(Strict.self, "{}").value.map(\.n) == .some(nil))
        #expect(await likeFoundation(Strict.self, #"{"n":"1"}"#) == .failure(.typeMismatch("n")))
    }
}
