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
        "[Note] see [1] and {\"b\": {\"c\": 1}} :-[ sorry\n@", "{name: {\"b\": \"}\"}}\n@", "[nullable]\n@ {\"b\":2}",
        "\u{FEFF}x=@", "In [0, 1):\n```\n@", "[Note: 5\" disk]\n@",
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
        ("x = [", .truncated),
    ])
    func anInnerValueIsNeverTheDocument(text: String, kind: JSONSyntaxError.Kind) async {
        #expect(await decoded(text, inProse).failure == .syntax(kind))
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
