import Foundation
import Testing

@testable import StreamDecode

@Suite struct TokenizerTests {
    @Test func yajlIsTheDefaultWhereItIsLinked() {
        #expect(StreamDecoder().parser == ParserKind.all[0] && StreamDecoder.lenient.parser == ParserKind.all[0])
    }

    /// The scanner would hide a tokenizer that gave up early, at many times the cost.
    @Test(arguments: 0..<40) func theBuiltInTokenizerTakesPlainJSONInOneGo(seed: Int) {
        var random = SeededRandom(seed)
        let json = "[\(PropertyTests.document(&random)),\t \t-0.5E+10, 0e1,\r\n                    {}]"
        let window = Window(origin: TextPosition())
        json.withBytes { window.text.append($0) }
        var nesting = Nesting(framing: .document, start: ParserStart(), maxDepth: 10)
        BuiltInTokenizer().record(
            from: Token(kind: .array, range: 0..<1), upTo: window.endOffset, into: window, nesting: &nesting)
        let depth = nesting.depth
        #expect(depth == 0 && window.view.endOffset(ofValueAt: 0) == json.utf8.count)
    }

    @Test(arguments: ParserKind.all) func tokensEndAtEveryPlaceInAVector(parser: ParserKind) throws {
        let decoder = StreamDecoder().with { $0.parser = parser }
        for length in 0...35 {
            let (plain, space) = (String(repeating: "a", count: length), String(repeating: " ", count: length))
            let digits = "1" + String(repeating: "0", count: length)
            let json = #"{"\#(plain)":\#(space)[\#(digits),0.\#(digits),"\#(plain)\n"],"\#(plain)é":"\#(plain)"}"#
            let expected = try JSONDecoder().decode(JSONValue.self, from: Data(json.utf8))
            #expect(try decoder.decode(JSONValue.self, from: .string(json)) == expected)
            for bad in ["\u{1F}", "\\x", "\\u12"] {
                for broken in [#"[0,"\#(plain + bad)"]"#, #"[{"\#(plain + bad)":0}]"#] {
                    let error = errorOf { try decoder.decode(JSONValue.self, from: .string(broken)) }
                    #expect(error?.syntax?.byteOffset == length + (broken.hasPrefix("[0") ? 4 : 3))
                }
            }
        }
    }
}
