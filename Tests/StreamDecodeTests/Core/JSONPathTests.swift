import StreamDecode
import Testing

@Suite struct JSONPathTests {
    @Test(
        arguments: [
            ("", []), ("data.items", [.key("data"), .key("items")]), ("rows[2]", [.key("rows"), .index(2)]),
            ("[*].city", [.anyElement, .key("city")]), ("regions.*", [.key("regions"), .anyMember]),
            (#"["a.b"].c"#, [.key("a.b"), .key("c")]),
            (#"a["*"][""]["\"\n\u001b"]"#, [.key("a"), .key("*"), .key(""), .key("\"\n\u{1B}")]),
            ("北京.2", [.key("北京"), .key("2")]),
        ] as [(String, [JSONPath.Component])])
    func parsesAndPrints(text: String, components: [JSONPath.Component]) throws {
        #expect(try JSONPath(parsing: text).components == components)
        #expect(JSONPath(components).description == text)
    }

    @Test func backticksAreIndices() {
        #expect("rows.`2`" as JSONPath == "rows[2]")
    }

    @Test(arguments: ["a.b", "*", "", "[0]", "`1`", "\"]"]) func anInterpolatedStringIsOneKey(name: String) {
        let index = 3
        #expect(("rows[\(index)].\(name)" as JSONPath).components == [.key("rows"), .index(3), .key(name)])
        #expect(("[\"\(name)\"]" as JSONPath).components == [.key(name)])
    }

    @Test(arguments: ["a[", "a[x]", "a..b", ".a", "a.", "a[-1]", #"["a"#, "a]", "[99999999999999999999]", "a.`1", "*a"])
    func aMalformedPathThrowsWhereItIsUsed(text: String) {
        let path = JSONPath(stringLiteral: text)
        let decoder = StreamDecoder()
        #expect(throws: JSONPathError.self) { try JSONPath(parsing: text) }
        #expect(throws: JSONPathError.self) { try decoder.decode(Int.self, from: .string("1"), at: path) }
        #expect(throws: JSONPathError.self) { try decoder.elements(Int.self, from: .string("[]"), keeping: [path]) }
        #expect(throws: JSONPathError.self) { try decoder.pushElements(Int.self, at: path).feed([]) }
        #expect(throws: JSONPathError.self) {
            try decoder.with { $0.keyRules = [.rename("a", to: "b", at: path)] }.decode(Int.self, from: .string("1"))
        }
    }
}
