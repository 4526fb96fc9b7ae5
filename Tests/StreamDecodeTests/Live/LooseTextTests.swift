import Foundation
import StreamDecode
import Testing

private let inProse = StreamDecoder().with { $0.syntax.insert(.surroundingText) }
private let withControls = StreamDecoder().with { $0.syntax.insert(.controlCharacters) }

private func decoded(_ text: String, _ decoder: StreamDecoder) async -> Outcome<JSONValue> {
    let outcome = await fromEverySource(JSONValue.self, text.bytes, decoder).outcome
    let reply = decoder.partial(JSONValue.self)
    #expect(
        Outcome {
            for byte in text.bytes { try reply.feed([byte]) }
            return try reply.finish()
        } == outcome)
    return outcome
}

struct LooseTextTests {
    @Test(arguments: [
        "Sure! Here it is:\n```json\n@\n```\nDone {", "好的：\n  @", "var x = @;", "callback(@)", ")]}'\n@",
        "The result: @ I hope",
        "[Note] see [1] and {\"b\": {\"c\": 1}} :-[ sorry\n@", "{name: {\"b\": \"}\"}}\n@",
        "[nullable]\n@ or {\"b\":2}",
        "\u{FEFF}x=@", "In [0, 1):\n```\n@", "[Note: 5\" disk]\n@",
        "Use [0, 1) here\n@", "[0, f(1)) is the range\n@ as in [1]", "x = [1/2, 1)\n@",
        "<think>\nx = {\"draft\":1} [\n</think>@", "Hm. <thinking>\n{}</thinking>\n@<think>{}</think>",
        "see [b] and\n[it's\n</think>\n@", "[the user's]\n@\n[Note] done :]", "callback(@, 200)", "[José's answer]\n@",
        "See [Smith et al.'s paper](http://x.y).\n@", "[the '90s]\n@",
        "It starts with `{` as asked:\n@", "@\n\n[1] Smith 2020", "@\n[3 items omitted]", "No `<think>` tag.\n@",
        "<think>x</think>\n@\nI removed the </think> tag.", "x in [0, 1)\n@\ny in (0, 1]",
    ])
    func theDocumentIsFound(text: String) async {
        let text = text.replacingOccurrences(of: "@", with: #"{ "a": [1] }"#)
        #expect(await decoded(text, inProse).value == ["a": [1]])
        #expect(await decoded(text, inProse.with { $0.allowsJSON5 = !text.hasPrefix("{name") }).value == ["a": [1]])
    }

    @Test(arguments: [
        ("x = {\"a\": oops,\n\"b\": {\"c\": 1}}", JSONSyntaxError.Kind.unexpectedCharacter),
        ("x = [\n{\"a\":1},", .truncated),
        ("list: [\n{\"a\":1}\n]", .unexpectedCharacter), ("no JSON here", .unexpectedCharacter), (" \n", .empty),
        ("x = [", .truncated), ("Sure! {'user': {\"id\":1}}", .unexpectedCharacter),
        ("Here: [\n// first\n{\"a\":1},\n{\"a\":2}]", .unexpectedCharacter),
        ("Sure! [oops\n{\"a\":1}\n]", .unexpectedCharacter), ("So {'a':'}', 'b': {\"c\":1}}", .unexpectedCharacter),
        ("{}{\"limit\":3}", .multipleValues), ("{}\n[1]", .multipleValues), ("{\"a\":1},{\"a\":2}", .multipleValues),
        ("{\"a\":{}},\"b\":2}", .multipleValues), ("<think>\n{\"draft\":1}", .truncated),
        ("{\"draft\":1}\n</think>\n{}", .unexpectedCharacter),
    ])
    func anInnerValueIsNeverTheDocument(text: String, kind: JSONSyntaxError.Kind) async {
        #expect(await decoded(text, inProse).failure == .syntax(kind))
    }

    @Test(arguments: [
        "{\n // strips </think>\n \"user\": @\n}", "{note: <think>x</think>,\n b: @}", "{'a': 'x\ny}', 'b': @}",
        "{'note': 'see\n```json\n@\n```\n'}", "[ /* (0,1] */\n@\n]", "{ // :-}\n\"b\": @}", "{'a': u'}', 'b': @, c: 2}",
    ])
    func aBracketThatClosesLaterShowsAPart(text: String) async {
        #expect(
            await decoded(text.replacing("@", with: #"{"id":1}"#), inProse).failure == .syntax(.unexpectedCharacter))
    }

    @Test func thoughtsAreNeverShownHoweverLong() throws {
        let reply = inProse.partial([Int].self)
        try reply.feed("<think>" + String(repeating: "\n[1] hm", count: 20_000))
        #expect(try reply.snapshot() == nil)
        try reply.feed("</think>Here:\n[2,3,")
        #expect(try reply.snapshot() == [2, 3])
        let text = "<think>" + String(repeating: "\n[1] hm", count: 20_000) + "</think>[2]"
        #expect(try inProse.decode([Int].self, from: .string(text)) == [2])
    }

    @Test(arguments: 0..<8) func aBrokenDocumentNeverYieldsAPart(seed: Int) throws {
        var random = SeededRandom(seed)
        func tokens(depth: Int) -> [String] {
            guard depth == 0 || depth < 4 && random.int(0...2) > 0 else {
                return [random.pick(["1", "null", #""a""#, #""x = {}""#, #""]""#, #""\"[""#, #""it's }""#, #""(1)""#])]
            }
            let isObject = random.int(0...1) == 0
            let children = (0..<random.int(1...3)).map {
                (isObject ? ["\"k\($0)\"", ":"] : []) + tokens(depth: depth + 1)
            }
            return [isObject ? "{" : "["] + children.joined(separator: [","]) + [isObject ? "}" : "]"]
        }
        var found = 0
        for _ in 0..<500 {
            var parts = tokens(depth: 0)
            for _ in 0..<random.int(0...2) {
                let place = random.pick([1, random.int(1...parts.count - 1)])
                let isBracket = "[]{}".contains(parts[place])
                switch random.int(0...3) {
                case 0 where !isBracket: parts.remove(at: place)
                case 1 where parts[place].hasPrefix("\"k"):
                    parts[place] = parts[place].replacing("\"", with: random.pick(["'", ""]))
                default:
                    parts.insert(
                        random.pick([
                            "oops", "// first\n", "...", "=", "(", ")", ":", "0, 1)", "'a'", "# it's\n", "\n```\n",
                        ]), at: place)
                }
            }
            let (gap, lead) = (
                random.pick(["", " ", "\n"]),
                random.pick(["", "Sure! ", "Here: ", "x = ", "Text\n```json\n", ":-[ hm\n"])
            )
            let document = parts.joined(separator: gap)
            let text = lead + document + random.pick(["", " Done.", "\n```\nSee [1]."])
            guard let value = try? inProse.decode(JSONValue.self, from: .string(text)) else { continue }
            #expect((try? StreamDecoder().decode(JSONValue.self, from: .string(document))) == value, "\(text)")
            found += 1
        }
        #expect(found > 50)
    }

    @Test func itsReach() throws {
        func after(_ count: Int) -> JSONSource { .string(String(repeating: "x", count: count) + "\n[1]") }
        #expect(try inProse.decode([Int].self, from: after(65_534)) == [1])
        #expect(errorOf { try inProse.decode([Int].self, from: after(65_535)) }?.syntax?.kind == .unexpectedCharacter)
        #expect(try inProse.elements(Int.self, from: .string("f([1,2]);")).collect() == [1, 2])
        #expect(errorOf { try inProse.values([Int].self, from: .string("x = [1]")).collect() } != nil)
        #expect(errorOf { try inProse.lines([Int].self, from: .string("[1] x")).collect() } != nil)
        let embedding = inProse.with { $0.leniency = .embeddedJSON }
        #expect(errorOf { try embedding.decode([[Int]].self, from: .string(#"["[1] and [2]"]"#)) } != nil)
    }

    @Test func partsOfAnExport() throws {
        let folder = ScratchFolder()
        let file = folder.file("var rows = [1,2,3];\n".bytes)
        let stream = try inProse.elements(Int.self, from: .file(file))
        _ = try stream.next()
        #expect(try inProse.elements(Int.self, from: .part(#require(stream.remainder), of: file)).collect() == [2, 3])
    }

    @Test(arguments: ["Sure:\n[1]", "I think\n[1]", "```json\n[1]", "[1];", "[1]\nI hope", "[1] thanks"])
    func theErrorNamesTheOption(text: String) {
        for decoder in [StreamDecoder(), .lenient] {
            let error = errorOf { try decoder.decode([Int].self, from: .string(text)) }
            #expect(error?.syntax?.description.contains(".surroundingText") == true)
        }
    }

    @Test(arguments: ["\n", "\r\n", "\t", "\0", "\u{0B}"])
    func controlCharactersAreKept(control: String) async throws {
        let text = "{\"k\(control)\":[\"a\(control)\\n\",1]}"
        let expected: JSONValue = .object(["k" + control: [.string("a\(control)\n"), 1]])
        for decoder in [withControls, withControls.with { $0.allowsJSON5 = true }] {
            #expect(await decoded(text, decoder).value == expected)
            let written = try StreamEncoder().encode(decoder.decode(RawJSON.self, from: .string(text)))
            #expect(try JSONDecoder().decode(JSONValue.self, from: written) == expected)
        }
        let error = errorOf {
            try StreamDecoder.lenient.with { $0.allowsJSON5 = true }.decode(JSONValue.self, from: .string(text))
        }
        #expect(error?.syntax?.description.contains(".controlCharacters") == true)
    }
}
