import Foundation
import StreamDecode
import Testing

private struct Writing: ReversibleMappable {
    var body: (inout MapWriter) throws -> Void = { _ in }

    init(_ body: @escaping (inout MapWriter) throws -> Void) { self.body = body }
    init(map: Mapper) {}

    func write(to map: inout MapWriter) throws { try body(&map) }
}

@Suite struct MapWriterTests {
    /// The text in the order of writing, having checked that `JSONEncoder` has the same when both sort.
    private func text(
        sourceLocation: SourceLocation = #_sourceLocation, _ body: @escaping (inout MapWriter) throws -> Void
    ) -> String {
        for formatting in [[.sortedKeys], [.sortedKeys, .prettyPrinted]] as [JSONEncoder.OutputFormatting] {
            let reference = JSONEncoder()
            reference.outputFormatting = formatting
            let model = ["m": Writing(body)]
            #expect(
                StreamEncoder(formatting).text(model) == written { try reference.encode(model) },
                sourceLocation: sourceLocation)
        }
        return StreamEncoder().text(Writing(body))
    }

    @Test func keysComeInOrderAndNilIsLeftOut() {
        let found = text { map in
            try map.write("x", to: "z")
            try map.write(Int?.none, to: "absent.inner")
            try map.write(1.5 as Double?, to: "y")
            try map.write(String??.some(nil), to: "null")
            try map.writeNull(to: "n")
            try map.write([true], to: "a.b", keyPathIsNested: false)
            try map.write(false, to: "", keyPathIsNested: false)
            try map.write(2, to: #"["*"]"#)
        }
        #expect(found == #"{"z":"x","y":1.5,"null":null,"n":null,"a.b":[true],"":false,"*":2}"#)
        #expect(text { _ in } == "{}")
    }

    @Test func pathsThatStartAlikeShareAnObject() {
        let found = text { map in
            try map.write(1, to: "a.b.c")
            try map.write(2, to: "a.b.d")
            try map.write(3, to: "rows[0].x")
            try map.write(4, to: "rows[2].x")
            try map.write(5, to: "e")
            try map.write(6, to: "a.b.f")
            try map.write(7, to: "rows[0].y")
            try map.write(8, to: "rows[3]")
        }
        #expect(found == #"{"a":{"b":{"c":1,"d":2,"f":6}},"rows":[{"x":3,"y":7},null,{"x":4},8],"e":5}"#)
    }

    @Test func aModelMayBeARowOrOneValue() {
        let row = text { map in
            try map.write(1, to: "[0]")
            try map.write(Int?.none, to: "[1]")
            try map.write("c", to: "[2]")
        }
        #expect(row == #"[1,null,"c"]"#)
        #expect(text { try $0.write(Int?.none, to: "[0]") } == "[]")
        #expect(text { try $0.write([1], to: "") } == "[1]" && text { try $0.write("s", to: "") } == #""s""#)
    }

    @Test func anObjectAtTheEmptyPathAddsItsKeys() {
        let found = text { map in
            try map.write(["first": 0], to: "")
            try map.write(1, to: "a.x")
            try map.write(Writing { try $0.write(2, to: "a.y") }, to: "")
            try map.write(Box(v: 3), to: "")
            try map.write(Box<Int>?.none, to: "")
            try map.write(4, to: "a.z")
        }
        #expect(found == #"{"first":0,"a":{"x":1,"y":2,"z":4},"v":3}"#)
    }

    @Test(arguments: [
        ("a", "a", "a"), ("é", "é", "é"), ("a.b", "a.b", "a/b"), ("a", "a.b", "a"), ("a.b", "a", "a"),
        ("[1]", "[0]", "Index 0#0"), ("a", "[0]", ""), ("a", "", ""), ("", "a", ""),
    ])
    func aPlaceIsWrittenOnce(first: String, second: String, path: String) {
        let model = Writing { map in
            try map.write(1, to: first)
            try map.write(2, to: second)
        }
        #expect(StreamEncoder().text(model) == "invalid at \(path)")
        #expect(written { try JSONEncoder().encode(model) } == "invalid at \(path)")
    }

    @Test func soIsAKeyOfAnObjectAtTheEmptyPath() {
        for own in [Box(v: 2), ["v": 2], Writing { try $0.write(2, to: "v") }] as [any Encodable] {
            let model = Writing { map in
                try map.write(1, to: "v")
                try map.write(own, to: "")
            }
            #expect(
                StreamEncoder().text(model) == "invalid at v"
                    && written { try JSONEncoder().encode(model) } == "invalid at v")
        }
        let beside = text { map in
            try map.write(1, to: "v")
            try map.write([Int](), to: "")
        }
        #expect(beside == "invalid at ")
    }

    @Test func errorsHaveTheirPath() {
        #expect(text { try $0.write([1, Double.nan], to: "a.b") } == "invalid at a/b/Index 1#1")
        #expect(text { try $0.write(Double.infinity, to: "a") } == "invalid at a")
        for path in ["a..b", "a[*]"] {
            #expect(throws: JSONPathError.self) { try StreamEncoder().encode(Writing { try $0.write(1, to: path) }) }
        }
    }

    @Test func eitherEncodersSettingsApply() {
        let reference = JSONEncoder()
        (reference.keyEncodingStrategy, reference.dataEncodingStrategy) = (.convertToSnakeCase, .deferredToData)
        (reference.outputFormatting, reference.userInfo[.init(rawValue: "n")!]) = (.sortedKeys, 7)
        let model = Writing { map in
            try map.write(["keptKey": Data([1])], to: "outerKey.innerKey")
            try map.write(map.userInfo[.init(rawValue: "n")!] as? Int, to: "userInfo")
        }
        let expected = #"{"outer_key":{"inner_key":{"keptKey":[1]}},"user_info":7}"#
        #expect(
            StreamEncoder(like: reference).text(model) == expected
                && written { try reference.encode(model) } == expected)
    }

    @Test func aDateStrategyHoldsFromWhereItIsSet() {
        let date = Date(timeIntervalSince1970: 1000)
        let model = Writing { map in
            let first = map.dateStrategy
            try map.write(date, to: "a")
            map.dateStrategy = .secondsSince1970
            try map.write([date], to: "b.c")
            try map.write(Box(v: date), to: "d")
            map.dateStrategy = first
            try map.write(date, to: "e")
        }
        #expect(
            StreamEncoder().text(model)
                == #"{"a":"1970-01-01T00:16:40.000Z","b":{"c":[1000]},"d":{"v":"1970-01-01T00:16:40.000Z"},"e":"1970-01-01T00:16:40.000Z"}"#
        )
        // Another encoder keeps the dates of the models inside to itself.
        let reference = JSONEncoder()
        reference.outputFormatting = .sortedKeys
        #expect(
            written { try reference.encode(model) }
                == #"{"a":"1970-01-01T00:16:40.000Z","b":{"c":[1000]},"d":{"v":-978306200},"e":"1970-01-01T00:16:40.000Z"}"#
        )
        var encoder = StreamEncoder()
        encoder.dateEncodingStrategy = .millisecondsSince1970
        #expect(encoder.text(Writing { try $0.write(date, to: "a") }) == #"{"a":1000000}"#)
    }

    @Test func aModelMayCallItsEncodeMethodItself() {
        let inner = Writing { map in
            try map.write(1, to: "a.x")
            try map.write(2, to: "b")
            try map.write(Date(timeIntervalSince1970: 0), to: "a.y")
        }
        let model = AnyModel { encoder in
            var container = encoder.container(keyedBy: DynamicKey.self)
            try inner.encode(to: container.superEncoder())
            try inner.encode(to: encoder)
        }
        let members = #""a":{"x":1,"y":"1970-01-01T00:00:00.000Z"},"b":2"#
        #expect(StreamEncoder().text(model) == #"{"super":{\#(members)},\#(members)}"#)
    }
}
