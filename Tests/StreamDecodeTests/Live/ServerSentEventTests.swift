import Foundation
import StreamDecode
import Testing

private func lines(until last: String? = nil) -> Records<String> {
    .serverSentEvents(until: last).map { "\($0.name)|\($0.id ?? "-")|\($0.data)" }
}

/// The events of a text, which must be the same from every kind of stream and wherever the text is cut.
private func events(_ text: some JSONText, until last: String? = nil, _ decoder: StreamDecoder = StreamDecoder())
    async throws
    -> StreamResult<String>
{
    let (bytes, records) = (text.bytes, lines(until: last))
    let expected = StreamResult { try decoder.stream(records, from: .data(Data(bytes))) }
    for decoder in decoder.withEachParser {
        for cut in bytes.indices.dropFirst() {
            let source = JSONSource.chunks([Array(bytes[..<cut]), Array(bytes[cut...])])
            #expect(StreamResult { try decoder.stream(records, from: source) } == expected)
        }
        #expect(
            StreamResult { try decoder.shrunk(threads: true).parallelStream(records, from: .data(Data(bytes))) }
                == expected)
        let awaited = await Outcome(awaiting: {
            try await decoder.stream(records, from: asyncSequence(bytes)).collect()
        })
        #expect(awaited == expected.failure.map(Outcome.failure) ?? .value(expected.records))
    }
    return expected
}

struct ServerSentEventTests {
    @Test(arguments: ["\n", "\r", "\r\n"], ["", "\u{FEFF}"])
    func framing(lineBreak: String, mark: String) async throws {
        let text = [
            "data: a", "data:b", "data:  c", "", ": comment", "event: up", "id: 7", "retry: 5", "foo: bar",
            #"data: "\"#, "", "",
            "data", "", "event: lost", "", "id: 8\0", "data:", "data:", "", "id", " data: no", "database: no",
            "data: é\t", "", "",
        ]
        #expect(
            try await events(mark + text.joined(separator: lineBreak))
                == StreamResult(["message|-|a\nb\n c", #"up|7|"\"#, "message|7|", "message|7|\n", "message|-|é\t"]))
    }

    @Test func invalidUTF8IsReplaced() async throws {
        #expect(try await events("data: a".bytes + [0xFF, 10, 10]) == StreamResult(["message|-|a\u{FFFD}"]))
    }

    @Test(arguments: ["data: b", "data: b\n", "event: error\n", "dat", #"{"error":1}"#])
    func anUnfinishedLastEventIsTruncated(rest: String) async throws {
        #expect(try await events("data: a\n\n" + rest) == StreamResult(["message|-|a"], .syntax(.truncated)))
    }

    @Test(arguments: ["", " \n\n", ": ping", ": ping\n", "retry: 5\n"])
    func noEventsAreNoError(text: String) async throws {
        #expect(try await events(text) == StreamResult([]))
        #expect(try await events(text, until: "[DONE]") == StreamResult([], .syntax(.truncated)))
    }

    @Test(arguments: ["data: [DONE]", "data: [DONE]\n", "data:[DONE]\n\ndata: more\n\nrubbish"])
    func theLastEventEndsTheStream(rest: String) async throws {
        #expect(try await events("data: a\n\n" + rest, until: "[DONE]") == StreamResult(["message|-|a"]))
    }

    @Test(arguments: [#"{"error":"no key"}"#, "\n{\"error\":\"no key\"}\n\n"])
    func anotherBodyIsQuoted(text: String) async throws {
        #expect(try await events(text, until: "[DONE]").failure == .syntax(.unexpectedCharacter))
        let error = errorOf { try StreamDecoder().stream(.serverSentEvents(), from: .string(text)).collect() }
        #expect(error.map { "\(JSONDiagnostic($0))".contains("no key") && !"\($0)".contains("no key") } == true)
    }

    @Test(arguments: [
        "error: {\"message\":\"full\"}\n\n", "{\"error\":{\"message\":\"full\"}}\n", "{\n  \"error\": \"full\"\n}\n\n",
        "{\"meta\":{\"error\":null},\"error\":\"full\"}\n",
        "[{\"error\":{\"code\":503,\"status\":\"UNAVAILABLE\",\"message\":\"full\"}}]\n",
    ])
    func aServersErrorEndsTheStream(report: String) async throws {
        let text = "data: a\n\n" + report + "data: [DONE]\n\n"
        #expect(try await events(text, until: "[DONE]") == StreamResult(["message|-|a"], .syntax(.unexpectedCharacter)))
        let error = try #require(errorOf { try StreamDecoder().stream(lines(), from: .string(text)).collect() })
        #expect("\(JSONDiagnostic(error))".contains("full") && !"\(error)".contains("full"))
    }

    @Test(arguments: [
        ":\0\n", "PK: 1\n", "BZh\n", "\0\0\n", "error: null\n", "errors: 1\n", "{\"levels\":[\"error\"]}\n",
        "{\"ping\":1,\"error\":null}\n",
    ])
    func otherLinesArePassedOver(start: String) async throws {
        #expect(try await events(start + "data: 1\n\n") == StreamResult(["message|-|1"]))
    }

    @Test func eventsShareTheirID() throws {
        let id = String(repeating: "i", count: 64 << 10)
        let text = "id: \(id)\n" + String(repeating: "data:1\n\n", count: 8000)
        let all = try StreamDecoder().stream(.serverSentEvents(), from: .string(text)).collect()
        let places = all.map { $0.id?.utf8.withContiguousStorageIfAvailable { Int(bitPattern: $0.baseAddress) } }
        #expect(all.count == 8000 && all.last?.id == id && Set(places).count == 1)
    }

    @Test func onlyAnEventIsHeld() throws {
        let decoder = StreamDecoder().with { $0.limits.maxRecordBytes = 1000 }
        func fed(_ start: String, then repeated: String) -> Outcome<[String]> {
            let push = decoder.push(lines())
            return Outcome {
                _ = try push.feed(start.bytes)
                for _ in 0..<2000 { _ = try push.feed(repeated.bytes) }
                return try push.feed("\n\ndata: a\n\n".bytes)
            }
        }
        #expect(fed("data: ", then: "xx").failure == .syntax(.recordTooLarge))
        #expect(fed("", then: "data\n").failure == .syntax(.recordTooLarge))
        #expect(fed("<html>", then: "xx").failure == .syntax(.unexpectedCharacter))
        #expect(fed(":", then: "xx").value == ["message|-|a"])
        #expect(fed("", then: ": ping\n").value == ["message|-|a"])
    }

    @Test func anEventIsDecodedWithTheDecodersSettings() throws {
        let text = "data: {\"v\":\ndata: \"7\"}\n\n"
        let stream = try StreamDecoder.lenient.stream(.serverSentEvents(), from: .string(text))
        #expect(try stream.next()?.decode(Box<Int>.self).v == 7)
        let strict = try StreamDecoder().stream(.serverSentEvents(), from: .string(text))
        #expect(Outcome { try strict.next()?.decode(Box<Int>.self) }.failure == .typeMismatch("v"))
        let refusal = errorOf { try StreamDecoder().lines(Int.self, from: .string(text)).collect() }
        #expect(refusal?.syntax?.description.contains(".serverSentEvents") == true)
    }

    @Test func thereAreNoParts() throws {
        let folder = ScratchFolder()
        let (file, other) = (folder.file("data: a\n\n".bytes), folder.file("1 2".bytes))
        #expect(try StreamDecoder().stream(lines(), from: .file(file)).remainder == nil)
        let part = try #require(try StreamDecoder().values(Int.self, from: .file(other)).remainder)
        #expect(errorOf { try StreamDecoder().stream(lines(), from: .part(part, of: other)) } is JSONIOError)
        #expect(errorOf { try StreamDecoder().stream(lines(), from: .file(file), keeping: ["a"]) } is JSONPathError)
    }
}
