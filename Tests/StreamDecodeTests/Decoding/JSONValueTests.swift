import Foundation
import StreamDecode
import Testing

@Suite struct JSONValueTests {
    let json = #"{"id":712345678901234567890,"price":1.50,"tags":["18",null,true],"first_name":{}}"#

    @Test func itHoldsAnyJSONUnconverted() async throws {
        let decoder = StreamDecoder.lenient.with {
            ($0.keyDecodingStrategy, $0.keyRules) = (.convertFromSnakeCase, [.rename("id", to: "x")])
        }
        let found = await everyWay([String: JSONValue].self, json, decoder)
        let value = try #require(found.value)
        #expect(found.repairs.isEmpty)
        #expect(
            JSONValue.object(value).description
                == #"{"first_name":{},"id":712345678901234567890,"price":1.50,"tags":["18",null,true]}"#)
        #expect(value["tags"] == ["18", .null, true])
        #expect(value["tags"]?[0]?.stringValue == "18" && value["tags"]?[3] == .none && value["tags"]?["x"] == .none)
    }

    @Test func numbersAreEqualByValue() throws {
        let numbers = try StreamDecoder().decode(
            [JSONValue].self,
            from: .string("[100,1e2,100.00,0.1E+3,0,-0.0,9007199254740993,9007199254740992,1e99999999999]"))
        #expect(Set(numbers[0...3]) == [100] && numbers[4] == numbers[5])
        #expect(Set(numbers).count == 5)
        #expect(numbers[1].intValue == 100 && numbers[8].doubleValue == nil)
    }

    #if FULL_FOUNDATION
    @Test func anyValueGivesPlainValues() throws {
        let plain = try StreamDecoder().decode([String: JSONValue].self, from: .string(json)).anyValue
        #expect(plain["id"] as? Decimal == Decimal(string: "712345678901234567890"))
        #expect(try StreamDecoder().decode(JSONValue.self, from: .string("100000000000000000000")).anyValue is Decimal)
        #expect(plain["price"] as? Double == 1.5)
        let tags = try #require(plain["tags"] as? [Any])
        #expect(tags[0] as? String == "18" && tags[1] is NSNull && tags[2] as? Bool == true)
        #expect(([7] as [JSONValue]).anyValue[0] as? Int == 7)
    }
    #endif

    @Test func itRoundTripsThroughFoundationExactlyOrThrows() throws {
        let value = try StreamDecoder().decode(JSONValue.self, from: .string(json))
        #expect(try JSONDecoder().decode(JSONValue.self, from: JSONEncoder().encode(value)) == value)
        let long = try StreamDecoder().decode(JSONValue.self, from: .string("0." + String(repeating: "123", count: 20)))
        #expect(throws: EncodingError.self) { try JSONEncoder().encode(long) }
    }

    @Test func orderedEntriesKeepOrderAndDuplicates() async {
        let decoder = StreamDecoder().with { $0.keyDecodingStrategy = .convertFromSnakeCase }
        let found = await everyWay(OrderedEntries<Int>.self, #"{"z_z":1,"a":2,"z_z":3}"#, decoder)
        #expect(found.value?.map { "\($0.key)=\($0.value)" } == ["z_z=1", "a=2", "z_z=3"])
        #expect(
            try! JSONDecoder().decode(OrderedEntries<Int>.self, from: Data(#"{"a":1}"#.utf8)).first
                == Entry(key: "a", value: 1))
    }

    @Test func locatedValuesKnowTheirPlace() async {
        let found = await fromEverySource([String: [Located<String>]].self, #"{"a.b": ["x", "y"]}"#).value?["a.b"]
        #expect(found?.map { "\($0.value) \($0.path) \($0.byteOffset)" } == [#"x ["a.b"][0] 9"#, #"y ["a.b"][1] 14"#])
        #expect(throws: DecodingError.self) { try JSONDecoder().decode(Located<Int>.self, from: Data("1".utf8)) }
    }
}
