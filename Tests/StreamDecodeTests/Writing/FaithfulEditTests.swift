import Foundation
import StreamDecode
import Testing

@Suite struct FaithfulEditTests {
    private func read<Value: Decodable>(_ json: String, _ decoder: StreamDecoder = StreamDecoder()) throws -> Value {
        try decoder.decode(Value.self, from: .string(json))
    }

    @Test func aJSONValueKeepsItsNumbersAndSortsItsKeys() throws {
        let value: JSONValue = try read(
            #"{"b":[2.0,1e400,-0,123456789012345678901234567890123456789012],"a":{"z":null,"Y":true}}"#)
        let expected = #"{"a":{"Y":true,"z":null},"b":[2.0,1e400,-0,123456789012345678901234567890123456789012]}"#
        #expect(StreamEncoder().text(value) == expected && StreamEncoder().text(AnyModel(value.encode)) == expected)
        var encoder = StreamEncoder()
        let odd = JSONValue.array([.number(JSONNumber(-Double.infinity)), .number(JSONNumber(Double.nan))])
        #expect(encoder.text(odd) == "invalid at Index 0#0")
        encoder.nonConformingFloatEncodingStrategy = .convertToString(
            positiveInfinity: "+", negativeInfinity: "-", nan: "?")
        #expect(encoder.text(odd) == #"["-","?"]"#)
    }

    @Test func rawTextIsKeptAtAnyDepthAndUnderAnySetting() throws {
        let json = #"{ "z" : 1.50, "aB":"\u00e9/", "z":[ ] }"#
        let raw: RawJSON = try read(json)
        var encoder = StreamEncoder([.sortedKeys, .prettyPrinted])
        encoder.keyEncodingStrategy = .convertToSnakeCase
        #expect(encoder.text(Box(v: [raw])) == "{\n  \"v\" : [\n    \(json)\n  ]\n}")
        #expect(encoder.text(AnyModel(raw.encode)) == json)
        let revised = RandomModel(steps: [
            .keyed(encoder: 0), .member(0, "b", raw), .member(0, "a", 1), .member(0, "a", raw),
        ])
        #expect(StreamEncoder().text(revised) == #"{"b":\#(json),"a":\#(json)}"#)
        let loose: RawJSON = try read(
            "[1, /* one */ NaN,]", StreamDecoder().with { $0.syntax = [.comments, .trailingCommas, .nonFiniteNumbers] })
        #expect(StreamEncoder().text(Box(v: loose)) == "invalid at v")
        #expect(StreamEncoder().text([try read("[1.0 ,]") as RawJSON]) == "[[1.0]]")
    }

    @Test func oneEntryChangesAndTheOthersStay() throws {
        var entries: OrderedEntries<RawJSON> = try read(
            #"{"zZ":1.0,"name":"old","a":[ 1 ],"zZ":2e0,"name":0,"gone":1}"#)
        #expect(entries["zZ"]?.string == "1.0" && entries["none"] == nil)
        entries["name"] = try RawJSON(encoding: "new")
        entries["added"] = try RawJSON(encoding: Box(v: 2.5))
        entries["gone"] = nil
        var encoder = StreamEncoder(.sortedKeys)
        encoder.keyEncodingStrategy = .convertToSnakeCase
        let expected = #"{"zZ":1.0,"name":"new","a":[ 1 ],"zZ":2e0,"name":"new","added":{"v":2.5}}"#
        #expect(encoder.text(entries) == expected && encoder.text(AnyModel(entries.encode)) == expected)
        let reference = JSONEncoder()
        reference.outputFormatting = .sortedKeys
        #expect(written { try reference.encode(entries) } == #"{"a":[1],"added":{"v":2.5},"name":"new","zZ":1}"#)
    }
}
