import Foundation
import StreamDecode
import Testing

private enum Size: String, Codable { case small, medium }

private enum Colour: String, CaseDefaultable {
    case red, unknown
    static let defaultCase = Colour.unknown
}

private final class Child: Decodable, Equatable {
    let n: Int
    static func == (left: Child, right: Child) -> Bool { left.n == right.n }
}

@Suite struct DefaultTests {
    let decoder = StreamDecoder.allowing(.fillDefaults)

    @Test func everyTypeHasAnEmptyValue() async throws {
        #if !FULL_FOUNDATION
        typealias CGFloat = Double
        typealias CGSize = Double
        #endif
        struct Everything: Decodable, Equatable {
            let a: Int, b: Int8, c: Int16, d: Int32, e: Int64, f: UInt, g: UInt8, h: UInt16, i: UInt32, j: UInt64
            let k: Float, l: Double, m: CGFloat, n: Decimal, o: Bool, p: String, q: Date, r: Data
            let s: [Int], t: [String: Int], u: Set<Int>, v: Child, w: Int128, x: CGSize, y: JSONValue, z: Int?
        }
        let nulls = "{" + "abcdefghijklmnopqrstuvwxyz".map { "\"\($0)\":null" }.joined(separator: ",") + "}"
        for json in ["{}", nulls] {
            let found = await everyWay(Everything.self, json, decoder)
            let all = try #require(found.value)
            #expect(
                all.a == 0 && all.j == 0 && all.m == 0 && !all.o && all.p == "" && all.r.isEmpty && all.s.isEmpty
                    && all.t.isEmpty)
            #expect(all.q.timeIntervalSinceReferenceDate == 0 && all.v.n == 0 && all.x == .zero && all.z == nil)
            #expect(found.repairs.count == (json == "{}" ? 25 : 24))
        }
    }

    @Test func someTypesHaveNone() async {
        final class Loop: Decodable, Equatable {
            let next: Loop
            static func == (left: Loop, right: Loop) -> Bool { true }
        }
        #expect(await everyWay(Box<URL>.self, "{}", decoder).failure == .keyNotFound("v"))
        #expect(await everyWay(Box<Size>.self, #"{"v":"huge"}"#, decoder).failure == .dataCorrupted("v"))
        #expect(await everyWay(Box<Box<URL>>.self, #"{"v":null}"#, decoder).failure == .valueNotFound("v"))
        #expect(await everyWay(Loop.self, "{}", decoder).failure == .keyNotFound("next"))
        #expect(await everyWay(Box<Int>.self, "[]", .lenient).failure == .typeMismatch(""))
        #expect(await everyWay(Int.self, "null", .lenient).failure == .valueNotFound(""))
    }

    @Test func theDeclaredDefaultIsTheOneUsed() async {
        struct Shirt: DeclaresDefaults, Equatable {
            var size = Size.medium
            var label: String? = "plain"
            var colour = Colour.red
            let count: Int
            init() { count = 3 }
        }
        let absent = await everyWay(Shirt.self, "{}", decoder)
        #expect(absent.value == Shirt() && absent.repairs == ["defaulted size", "defaulted colour", "defaulted count"])
        #expect(
            await everyWay(Shirt.self, #"{"size":"huge","label":5,"colour":"?","count":null}"#, decoder).value
                == Shirt())
        #expect(await everyWay(Shirt.self, #"{"label":null}"#, decoder).value.map(\.label) == .some(nil))
        #expect(await everyWay(Shirt.self, "{}").failure == .keyNotFound("size"))
    }

    @Test func renamedAndInheritedDefaults() async throws {
        struct Swapped: DeclaresDefaults, Encodable, Equatable {
            var a = 1, b = 2, size = Size.small
            enum CodingKeys: String, CodingKey {
                case a = "b"
                case b = "a"
                case size = "shirt_size"
            }
        }
        class Base: DeclaresDefaults {
            var id = UUID()
            var kind = "base"
            required init() {}
        }
        final class Derived: Base {
            var own = 5
            required init() { super.init() }
            required init(from decoder: any Decoder) throws {
                own = try decoder.container(keyedBy: DynamicKey.self).decode(Int.self, forKey: "own")
                try super.init(from: decoder)
            }
        }
        #expect(await everyWay(Swapped.self, "{}", decoder).value == Swapped())
        let records = try decoder.decode([Derived].self, from: .string("[{},{}]"))
        #expect(records[0].kind == "base" && records[0].own == 5 && records[0].id != records[1].id)
    }

    @Test func aRenamedPropertyGetsItsOwnDefaultAndNoOther() async {
        struct Book: DeclaresDefaults, Equatable {
            var title = "untitled", name = "anon", pages = 1

            enum CodingKeys: String, CodingKey {
                case title = "name"
                case name = "author"
                case pages
            }
        }
        let found = await everyWay(Book.self, "{}", .lenient)
        #expect(found.value == Book() && found.repairs == ["defaulted name", "defaulted author", "defaulted pages"])
    }

    @Test func fillMissingStopsAtAValueThatIsThere() async {
        struct Shirt: DeclaresDefaults, Equatable {
            var size = Size.medium
            var label: String? = "plain"
            var colours: [Colour] = []
            var child: Child?
        }
        let missing = StreamDecoder.allowing(.fillMissing)
        let found = await everyWay(Shirt.self, #"{"size":null,"colours":[null]}"#, missing)
        #expect(
            found.value == Shirt(colours: [.unknown]) && found.repairs == ["defaulted size", "defaulted colours[0]"])
        for (json, failure) in [
            (#"{"size":"huge"}"#, Failure.dataCorrupted("size")), (#"{"label":5}"#, .typeMismatch("label")),
            (#"{"colours":["teal"]}"#, .dataCorrupted("colours.#0")),
            (#"{"child":{"n":"x"}}"#, .typeMismatch("child.n")),
        ] {
            #expect(await everyWay(Shirt.self, json, missing).failure == failure)
            #expect(await everyWay(Shirt.self, json, .allowing([.fillMissing, .fillDefaults])).failure == nil)
        }
        #expect(await bothFronts(Box<Int>.self, "null", missing).value?.v == Box(v: 0))
        #expect(await bothFronts(Int.self, #""7""#, .allowing([.fillMissing, .coerceTypes])).value?.v == 7)
        #expect(await bothFronts(Int?.self, #""x""#, missing).failure == .typeMismatch("v"))
        #expect(!Leniency.all.contains(.fillMissing))
    }

    @Test func anOptionalModelOfTheWrongTypeIsNil() async {
        struct Parent: Decodable, Equatable {
            let child: Child?
            let box: Box<Int>?
        }
        let found = await everyWay(Parent.self, #"{"child":"text","box":[1]}"#, .lenient)
        #expect(found.value == Parent(child: nil, box: nil) && found.repairs == ["defaulted child", "defaulted box"])
        #expect(await everyWay(Parent.self, #"{"child":null}"#, .lenient).repairs.isEmpty)
    }

    @Test func theDefaultCaseStandsInForUnknownValues() async {
        #expect(await everyWay(Box<Colour>.self, #"{"v":"teal"}"#, decoder).value?.v == .unknown)
        #expect(await everyWay(Box<Colour?>.self, #"{"v":"teal"}"#, decoder).value == Box(v: nil))
        #expect(await everyWay([Colour].self, #"["red","teal"]"#, .lenient).value == [.red, .unknown])
        #expect(await everyWay([Colour].self, #"["teal"]"#).failure == .dataCorrupted("#0"))
    }

    @Test func badElementsAreDroppedNeverBlanked() async {
        let skipping = StreamDecoder.allowing(.skipInvalidElements)
        let found = await everyWay([Box<Int>].self, #"[{"v":1},5,null,{"v":[]},{"v":2}]"#, skipping)
        #expect(
            found.value == [Box(v: 1), Box(v: 2)] && found.repairs == ["skipped [1]", "skipped [2]", "skipped [3]"])
        #expect(await everyWay([Box<Int>].self, "[5,null]", .lenient).value == [])
        #expect(await everyWay([Int?].self, #"[1,"x",null]"#, skipping).value == [1, nil, nil])
        #expect(await everyWay([Int: Int].self, #"{"1":1,"2":"x","k":3}"#, skipping).value == [1: 1])
        #expect(await everyWay(ContiguousArray<Int>.self, #"[1,"x"]"#, .lenient).failure == .typeMismatch("#1"))
        #expect(streamed(#"[1,"x",2]"#, skipping) { try $0.elements(Int.self, from: $1) } == StreamResult([1, 2]))
        #expect(
            streamed(#"{"a":"x","b":2}"#, skipping) { try $0.entries(Int.self, from: $1) }.records == [
                Entry(key: "b", value: 2)
            ])
    }

    @Test func cancellationIsNeverRepaired() async {
        struct Cancelled: Decodable, Equatable {
            init(from decoder: any Decoder) throws { throw CancellationError() }
        }
        #expect(await everyWay(Box<[Cancelled]?>.self, #"{"v":[1]}"#, .lenient).failure == .other("CancellationError"))
    }

    @Test func theHookRunsOnceChildrenFirst() async {
        struct Inner: FinishesMapping, Equatable {
            var n: Int
            mutating func didFinishMapping() throws {
                guard n >= 0 else { throw Boom() }
                n += 1
            }
        }
        final class Outer: FinishesMapping, Equatable {
            var inner: [Inner]
            func didFinishMapping() { inner = inner.map { Inner(n: $0.n * 10) } }
            static func == (left: Outer, right: Outer) -> Bool { left.inner == right.inner }
        }
        #expect(await everyWay(Outer.self, #"{"inner":[{"n":1}]}"#).value?.inner == [Inner(n: 20)])
        #expect(await everyWay(Outer.self, #"{"inner":["{\"n\":\"1\"}"]}"#, .lenient).value?.inner == [Inner(n: 20)])
        #expect(await everyWay(Outer.self, #"{"inner":[{"n":-1}]}"#).failure == .other("Boom"))
    }

    @Test func oneLenientPropertyInAStrictModel() async throws {
        struct Model: Codable, Hashable {
            let id: Int
            @Lenient var age: Int
            @Lenient var lat: Double?
            @Lenient var tags: [Int]
            @Lenient var day: Date
        }
        let untidy = #"{"id":1,"age":"18","lat":"x","tags":[1,"2","no"],"day":"2001-01-02"}"#
        let day = Date(timeIntervalSinceReferenceDate: 86_400)
        let cases = [
            (untidy, Model(id: 1, age: 18, lat: nil, tags: [1, 2], day: day)),
            (#"{"id":1}"#, Model(id: 1, age: 0, lat: nil, tags: [], day: day - 86_400)),
        ]
        for (json, expected) in cases { #expect(await likeFoundation(Model.self, json) == .value(expected)) }
        #expect(await likeFoundation(Model.self, #"{"id":"1"}"#) == .failure(.typeMismatch("id")))
        #expect(
            await everyWay(Model.self, untidy).repairs == [
                "converted age", "defaulted lat", "converted tags[1]", "skipped tags[2]",
            ])
        #expect(try StreamDecoder().decode(JSONValue.self, from: JSONEncoder().encode(cases[0].1))["age"] == 18)
    }

    @Test func aLenientPropertyUsesItsDeclaredDefault() async {
        struct Model: DeclaresDefaults, Equatable { @Lenient var size = Size.medium }
        #expect(await everyWay(Model.self, #"{"size":1}"#).value == Model())
    }

    @Test func decodeLenientlyConvertsButGivesNoDefault() async {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                let container = try decoder.container(keyedBy: DynamicKey.self)
                log.append("\(try container.decodeLeniently(Int.self, forKey: "a"))")
                log.append("\(try container.decodeLenientlyIfPresent([String].self, forKey: "b") ?? [])")
            }
        }
        #expect(await likeFoundation(Scripted<Steps>.self, #"{"a":"7","b":"x"}"#).value?.log == ["7", #"["x"]"#])
        #expect(await likeFoundation(Scripted<Steps>.self, #"{"a":1,"b":null}"#).value?.log == ["1", "[]"])
        #expect(await likeFoundation(Scripted<Steps>.self, #"{"a":"x"}"#) == .failure(.typeMismatch("a")))
        #expect(await everyWay(Scripted<Steps>.self, "{}", .lenient).failure == .keyNotFound("a"))
        #expect(await everyWay(Scripted<Steps>.self, #"{"a":1,"b":{"c":1}}"#, .lenient).failure == .typeMismatch("b"))
    }

    @Test func aDeclaredDefaultNeverComesFromAnotherPropertyOrModel() async {
        struct Renamed: DeclaresDefaults, Encodable, Equatable {
            var title: String?
            var name: String? = "anon"
            enum CodingKeys: String, CodingKey {
                case title = "name"
                case name = "user"
            }
        }
        struct Payload: Decodable, Equatable { let size: Int }
        struct Outer: DeclaresDefaults, Equatable {
            var size = 99
            var payload: Payload?
            init() {}
            init(from decoder: any Decoder) throws { payload = try Payload(from: decoder) }
        }
        #expect(await everyWay(Renamed.self, "{}", decoder).value == Renamed())
        #expect(await everyWay(Outer.self, "{}", decoder).value?.payload?.size == 0)
    }
}
