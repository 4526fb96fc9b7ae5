import Foundation
import StreamDecode
import Testing

/// Plain objects take a shorter way than those under a key rule, which must end in the same place.
@Suite struct MapperPathTests {
    private struct Paths: Mappable, Equatable {
        let found: [Int?]
        let list: [Int]?
        let alias: Int?

        init(map: Mapper) throws {
            let paths = ["a.b", "a.c[1]", "a.c[5]", "a.d.e", "a.b.x", "a_key_of_twenty_bytes.b", #"["x.y"]"#]
            found = try paths.map { try map.from($0) }
            list = try map.from("a.c")
            alias = try map.from(anyOf: "p", "q", "a_key_of_twenty_bytes", "r")
        }
    }

    private static let cases: [(json: String, found: [Int?], list: [Int]?, alias: Int?)] = [
        (
            #"{"a":{"b":1,"c":[2,3],"d":{"e":4}},"a_key_of_twenty_bytes":{"b":5},"x.y":6,"r":7}"#,
            [1, 3, nil, 4, nil, 5, 6], [2, 3], 7
        ),
        (#"{"a":{"b":"1","c":8,"d":"{\"e\":4}"},"p":null,"q":"9"}"#, [1, nil, nil, 4, nil, nil, nil], [8], 9),
        (#"{"a":{"b":[],"c":[null,"x"],"d":null},"p":"x","r":null}"#, Array(repeating: nil, count: 7), nil, nil),
        (#"{"r":1,"q":2}"#, Array(repeating: nil, count: 7), nil, 2),
    ]

    @Test(arguments: cases.indices) func bothWaysGiveTheSameValuesAndRepairs(position: Int) async {
        let (json, found, list, alias) = Self.cases[position]
        let plain = await everyWay(Paths.self, json)
        #expect(plain.value?.found == found && plain.value?.list == list && plain.value?.alias == alias)
        #expect(
            await everyWay(Paths.self, json, StreamDecoder().with { $0.keyRules = [.rename("y", to: "z")] }) == plain)
    }

    @Test(arguments: [#"{"a":1}"#, #"{"a":"1"}"#, "{}"]) func aMalformedAlternativeIsAnErrorWhateverTheData(
        json: String
    ) {
        struct Model: Mappable {
            init(map: Mapper) throws { _ = try map.from(anyOf: "a", "b..c") as Int? }
        }
        #expect(throws: JSONPathError.self) { try Model(JSONString: json) }
    }

    @Test(arguments: [1, 15, 16, 17, 31, 32, 33, 70]) func aDotAnywhereInAPathIsSyntax(length: Int) throws {
        struct Model: Mappable {
            let value: Int
            init(map: Mapper) throws { value = try map.from(map.from("path") as String) }
        }
        for cut in 1...length {
            let (outer, inner) = (String(repeating: "a", count: cut), String(repeating: "b", count: length + 1 - cut))
            let json = #"{"path":"\#(outer).\#(inner)","\#(outer).\#(inner)":1,"\#(outer)":{"\#(inner)":2}}"#
            #expect(try Model(JSONString: json).value == 2)
        }
    }

    @Test func alternativesAfterTheOneThatIsReadAreNotRepaired() async {
        struct Model: Mappable, Equatable {
            let value: [Int]
            init(map: Mapper) throws { value = try map.from(anyOf: "a", "b.c") }
        }
        let found = await everyWay(Model.self, #"{"a":[1],"b":"{\"c\":[2]}"}"#)
        #expect(found.value?.value == [1] && found.repairs.isEmpty)
    }

    @Test func declaredDefaultsAreNotForKeysAlongAPath() throws {
        struct Model: Mappable, DeclaresDefaults {
            var seconds = 77.0
            var date = Date()
            init() {}
            init(map: Mapper) throws { date = try map.from("x.date") }
        }
        var decoder = StreamDecoder.allowing(.fillDefaults)
        decoder.dateDecodingStrategy = .custom {
            Date(
                timeIntervalSince1970: try $0.container(keyedBy: DynamicKey.self).decode(Double.self, forKey: "seconds")
            )
        }
        #expect(try Model(JSONString: #"{"x":{"date":{}}}"#, decoder: decoder).date.timeIntervalSince1970 == 0)
    }
}
