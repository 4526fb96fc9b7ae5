import Foundation
import StreamDecode
import Testing

@Suite struct SyntaxTests {
    /// The error from every source and chunking, as "kind offset line:column path".
    private func diagnosis(_ json: some JSONText, _ decoder: StreamDecoder = StreamDecoder()) -> String {
        let found = Way.all(json.bytes, decoder).map { way in
            errorOf { try way.decoder.decode(JSONValue.self, from: way.source()) }?.syntax
                .map { "\($0.kind) \($0.byteOffset) \($0.line):\($0.column) \($0.path)" } ?? "accepted"
        }
        #expect(Set(found).count == 1)
        return found[0]
    }

    @Test(arguments: [
        ("", "empty 0 1:1 ", "empty"), (" \n", "empty 2 2:1 ", "empty"),
        (#"{"a":[1,{"b":"#, "truncated 13 1:14 a[1].b", "truncated"), (#"["abc"#, "truncated 5 1:6 [0]", "truncated"),
        ("{\n \"a\": [\n  1,\n  ?]}", "unexpectedCharacter 17 4:3 a[1]", "expected a value"),
        (#"{"a":1 "b":2}"#, "unexpectedCharacter 7 1:8 ", "',' or '}'"),
        (#"{"a" 1}"#, "unexpectedCharacter 5 1:6 ", "':'"),
        ("{a:1}", "unexpectedCharacter 1 1:2 ", "double quotes"),
        ("[1}", "unexpectedCharacter 2 1:3 [0]", "',' or ']'"),
        ("[tru]", "unexpectedCharacter 1 1:2 [0]", "a value"), ("[None]", "unexpectedCharacter 1 1:2 [0]", "a value"),
        ("```json\n1", "unexpectedCharacter 0 1:1 ", "Markdown"),
        ("[,]", "unexpectedCharacter 1 1:2 [0]", "a value"), ("[1,,]", "unexpectedCharacter 3 1:4 [1]", "a value"),
        ("[\u{B}1]", "unexpectedCharacter 1 1:2 [0]", "\\u000b"),
        ("[1\u{C}]", "unexpectedCharacter 2 1:3 [0]", "\\u000c"),
        ("[01]", "invalidNumber 2 1:3 [0]", "malformed"), ("[1.]", "invalidNumber 3 1:4 [0]", "malformed"),
        ("[-]", "invalidNumber 2 1:3 [0]", "malformed"), (#"["a\qb"]"#, "invalidEscape 3 1:4 [0]", "backslash"),
        (#"["\u12g4"]"#, "invalidEscape 2 1:3 [0]", "escape"),
        ("[\"a\nb\"]", "controlCharacter 3 1:4 [0]", "line break"),
        ("[\"a\tb\"]", "controlCharacter 3 1:4 [0]", "control character"),
        ("{'a':1}", "singleQuotes 1 1:2 ", "single quotes"),
        ("[1, // c\n2]", "comment 4 1:5 [1]", ".comments"),
        (#"{"a":NaN}"#, "nonFiniteNumber 5 1:6 a", ".nonFiniteNumbers"),
        ("[-Infinity]", "nonFiniteNumber 1 1:2 [0]", ".nonFiniteNumbers"),
        ("{}\n{}\n", "multipleValues 3 2:1 ", "lines(_:from:)"),
        (#"{}"abc"#, "multipleValues 2 1:3 ", "values(_:from:)"),
        ("{} x", "unexpectedCharacter 3 1:4 ", "nothing after"),
        ("\n<!DOCTYPE html>", "html 1 2:1 ", "HTML"), (#"{"k":"x\uD800"}"#, "invalidUnicode 7 1:8 k", "surrogate"),
    ])
    func errorsNameTheCauseAndThePlace(json: String, expected: String, words: String) throws {
        #expect(diagnosis(json) == expected)
        let error = try #require(errorOf { try StreamDecoder().decode(JSONValue.self, from: .string(json)) })
        #expect(error.syntax?.localizedDescription.contains(words) == true)
        #expect("\(error)".contains("(byte \(error.syntax?.byteOffset ?? -1))"))
    }

    @Test func otherFormatsAreNamed() {
        #expect(diagnosis("PK\u{3}\u{4}") == "compressed 0 1:1 ")
        let latin1 = "[\n1,\n\"caf".bytes + [0xE9] + "\"]".bytes
        #expect(diagnosis(latin1) == "invalidUnicode 9 3:5 [1]")
        #expect(
            "\(errorOf { try StreamDecoder().decode(JSONValue.self, from: Data(latin1)) }!)".contains("Latin-1 or GBK"))
    }

    @Test func anExcerptIsShortAndSafeToPrint() throws {
        let json = "[\u{1B}[2J" + String(repeating: "x", count: 5000)
        let message = try #require(errorOf { try StreamDecoder().decode([Int].self, from: .string(json)) }?.syntax)
            .description
        #expect(message.count < 150 && message.contains(#""\u001b""#) && !message.contains("\u{1B}"))
    }

    @Test func trailingCommasAreOnByDefault() async {
        #expect(
            await likeFoundation([[String: [Int]]].self, #"[{"a":[1,2,] ,},{"b":[3 , ]},]"#)
                == .value([["a": [1, 2]], ["b": [3]]]))
        #expect(diagnosis("[[1,],2]", StreamDecoder().with { $0.syntax = [] }) == "trailingComma 4 1:5 [0][1]")
        #expect(diagnosis("[[1,] 2]") == "unexpectedCharacter 6 1:7 ")
        #expect(diagnosis(#"{"a":,}"#) == "unexpectedCharacter 5 1:6 a")
    }

    @Test func commentsOnRequest() async {
        let decoder = StreamDecoder().with { $0.syntax = [.comments, .trailingCommas] }
        let json = "// top \u{C} \"\n{/**/\"a\"/* \" */:/*/ */[1/***/,\"//\\n\", // x\n],} // end"
        #expect(await fromEverySource(JSONValue.self, json, decoder).value == ["a": [1, "//\n"]])
        #expect(await fromEverySource([Int].self, "[1, // c\r2,\n3, // d\r\n4]", decoder).value == [1, 2, 3, 4])
        #expect(diagnosis("1/* open", decoder) == "truncated 8 1:9 ")
        #expect(diagnosis("[1/x]", decoder) == "unexpectedCharacter 2 1:3 [0]")
        for json in ["[100,2/3]", "[100,2/"] {
            #expect(
                streamed(json, decoder) { try $0.elements(Int.self, from: $1) }
                    == StreamResult([100], .syntax(.unexpectedCharacter)))
        }
        #expect(
            streamed("1 // a\n// b\n2 /* c */\n", decoder) { try $0.lines(Int.self, from: $1) } == StreamResult([1, 2]))
    }

    @Test func nonFiniteNumbersOnRequest() async throws {
        let decoder = StreamDecoder().with { $0.syntax = .nonFiniteNumbers }
        #expect(
            await everyWay([String: [Double]].self, #"{"a":[Infinity,1,-Infinity]}"#, decoder).value == [
                "a": [.infinity, 1, -.infinity]
            ])
        #expect(try decoder.decode(Box<Float>.self, from: .string(#"{"v":NaN}"#)).v.isNaN)
        #expect(await everyWay([Int].self, "[NaN]", decoder).failure == .dataCorrupted("#0"))
        #expect(diagnosis("[NaN 1]", decoder) == "unexpectedCharacter 5 1:6 ")
    }

    @Test func invalidUnicodeIsReplacedOnRequest() async {
        let json = #"{"k\uDC00":["a\uD800b","\uD800\u0041","\uD800\uD83D\uDE00","c"#.bytes + [0xE9] + #"d"]}"#.bytes
        let found = await everyWay([String: [String]].self, json, .allowing(.replaceInvalidUnicode))
        #expect(found.value == ["k\u{FFFD}": ["a\u{FFFD}b", "\u{FFFD}A", "\u{FFFD}😀", "c\u{FFFD}d"]])
        #expect(found.repairs.count == 5 && found.repairs.allSatisfy { $0.hasPrefix("replacedUnicode") })
    }

    @Test func limitsAreExactAndNameTheirSetting() {
        let tokens = StreamDecoder.lenient.with { $0.limits.maxTokenBytes = 6 }
        #expect(diagnosis(#"[1,"1234",123456]"#, tokens) == "accepted")
        #expect(diagnosis(#"[1,"12345"]"#, tokens) == "tokenTooLarge 3 1:4 [1]")
        #expect(diagnosis("[1,1234567]", tokens) == "tokenTooLarge 3 1:4 [1]")
        #expect(diagnosis(#"["123\u123x"]"#, tokens) == "tokenTooLarge 1 1:2 [0]")
        let comments = tokens.with { $0.syntax = .comments }
        #expect(diagnosis("/* never closed", comments) == "tokenTooLarge 0 1:1 ")
        #expect(
            streamed("[7/* too long */]", comments) { try $0.elements(Int.self, from: $1) }
                == StreamResult([7], .syntax(.tokenTooLarge)))
        let depth = StreamDecoder.lenient.with { $0.limits.maxDepth = 2 }
        #expect(diagnosis("[[1],[[]]]", depth) == "tooDeep 6 1:7 [1][0]")
        let records = StreamDecoder.lenient.with { $0.limits.maxRecordBytes = 5 }
        let tooLarge = StreamResult([[1, 2]], .syntax(.recordTooLarge))
        #expect(streamed("[[1,2],[1,23],[]]", records) { try $0.elements([Int].self, from: $1) } == tooLarge)
        #expect(streamed("[1,2]\r\n[1,23]\n[]", records) { try $0.lines([Int].self, from: $1) } == tooLarge)
        #expect(
            streamed(#"{"m":[1,23],"r":[]}"#, records) { try $0.elements(Int.self, from: $1, at: "r", keeping: ["m"]) }
                .failure == tooLarge.failure)
        #expect(
            streamed(#"{"skipped":[1,2,3,4],"r":[1]}"#, records) { try $0.elements(Int.self, from: $1, at: "r") }
                == StreamResult([1]))
        for (decoder, name) in [(tokens, "maxTokenBytes"), (depth, "maxDepth"), (records, "maxRecordBytes")] {
            #expect(
                "\(errorOf { try decoder.elements(JSONValue.self, from: .string("[[[1234567]]]")).collect() }!)"
                    .contains(name))
        }
    }

    @Test(arguments: ParserKind.all) func endlessInputIsRefusedOnceItPassesALimit(parser: ParserKind) {
        let decoder = StreamDecoder().with {
            ($0.parser, $0.limits.maxTokenBytes, $0.limits.maxRecordBytes) = (parser, 1000, 1000)
        }
        for (start, repeated) in [
            ("[\"", "aaaaaaaaaa"), ("[", "1111111111"), ("[[", "1,1,1,1,1,"), ("[", "[[[[[[[[[["),
        ] {
            let push = decoder.pushElements(JSONValue.self)
            let chunks = [start] + Array(repeating: repeated, count: 102)
            #expect(errorOf { try chunks.map { try push.feed($0.bytes) } }?.syntax != nil)
        }
    }

    @Test func longTokensSurviveAnyChunking() throws {
        let text = String(repeating: "é\"\\ 0123456789", count: 12_000)
        let json = try JSONEncoder().encode([text: [text, "x"]])
        for decoder in [StreamDecoder(), StreamDecoder().shrunk(chunk: 4096, threads: true)].flatMap(\.withEachParser) {
            let isEqual = try decoder.decode([String: [String]].self, from: json) == [text: [text, "x"]]
            #expect(isEqual)
        }
    }
}
