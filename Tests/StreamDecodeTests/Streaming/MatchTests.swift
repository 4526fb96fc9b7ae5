import Foundation
import StreamDecode
import Testing

@Suite struct MatchTests {
    let json =
        #"{"n":1,"all":[{"user":{"name":"a"}},{"user":{}},7,{"x":[],"user":{"name":"b","name":"c"}},{"user":{"name":null}}]}"#

    @Test func eachValueThatThePathMatchesIsARecord() async throws {
        let (path, expected): (JSONPath, [String?]) = ("all[*].user.name", ["a", "b", nil])
        #expect(streamed(json) { try $0.matches(String?.self, from: $1, at: path) } == StreamResult(expected))
        #expect(
            streamed(json) { try $0.matches(String.self, from: $1, at: path) }
                == StreamResult(["a", "b"], .valueNotFound("all.#4.user.name")))
        #expect(
            streamed(json) { try $0.matches(String?.self, from: $1, at: "all[*].user.*") }
                == StreamResult(["a", "b", "c", nil]))
        #expect(streamed(json) { try $0.matches(Int.self, from: $1, at: "n") } == StreamResult([1]))
        #expect(streamed("[1]") { try $0.matches([Int].self, from: $1, at: .root) } == StreamResult([[1]]))
        #expect(
            try await StreamDecoder().matches(String?.self, from: asyncSequence(json.bytes), at: path).collect()
                == expected)
        #expect(
            try await StreamDecoder().matches(String?.self, from: asyncSequence([json.bytes]), at: path).collect()
                == expected)
        let push = StreamDecoder().pushMatches(Located<String?>.self, at: path, keeping: ["n"])
        let found = try json.utf8.flatMap { try push.feed([$0]) } + push.lastRecords()
        #expect(
            try found.map(\.path) == ["all[0].user.name", "all[3].user.name", "all[4].user.name"]
                && push.kept(Int.self, at: "n") == 1)
    }

    @Test func aPathThatMatchesNothingIsAnError() {
        #expect(
            streamed(json) { try $0.matches(Int.self, from: $1, at: "all[*].usr") }.failure
                == .keyNotFound("all.#0.usr"))
        #expect(streamed(#"{"all":[]}"#) { try $0.matches(Int.self, from: $1, at: "all[*].id") } == StreamResult([]))
        #expect(streamed("{\"a\":1}\n") { try $0.lines(Int.self, from: $1, at: "b") }.failure == .keyNotFound("#0.b"))
        #expect(streamed("") { try $0.lines(Int.self, from: $1, at: "b") } == StreamResult([]))
        #expect(throws: JSONPathError.self) { try StreamDecoder().lines(Int.self, from: .string("1"), at: "a..b") }
    }

    @Test func theOtherCallsNameIt() {
        let errors = [
            errorOf { try StreamDecoder().decode(String.self, from: .string(json), at: "all[*].user.name") },
            errorOf {
                try StreamDecoder().elements(String.self, from: .string(json), at: "all[*].user.name").collect()
            },
        ]
        #expect(errors.allSatisfy { "\($0!)".contains("matches(") })
    }

    @Test func linesAndValuesTakeAPath() async throws {
        let text = "{\"a\":[1,2],\"b\":0}\n{}\n5\n{\"a\":[3]}\n"
        #expect(streamed(text) { try $0.lines(Int.self, from: $1, at: "a[*]") } == StreamResult([1, 2, 3]))
        #expect(
            streamed(text) { try $0.values(Located<Int>.self, from: $1, at: "a[0]") }.records.map(\.path) == [
                "[0].a[0]", "[3].a[0]",
            ])
        #expect(try await StreamDecoder().lines(Int.self, from: asyncSequence(text.bytes), at: "b").collect() == [0])
        #expect(try await StreamDecoder().values(Int.self, from: asyncSequence([text.bytes]), at: "b").collect() == [0])
        #expect(try StreamDecoder().pushLines(Int.self, at: "b").feed(text.bytes) == [0])
        let untidy = "?\n{\"b\":\"1\"}\n{\"b\":2\n{\"b\":3}"
        #expect(streamed(untidy, .lenient) { try $0.lines(Int.self, from: $1, at: "b") } == StreamResult([1, 3]))
        let log = Recorder<Repair>()
        _ = try StreamDecoder.lenient.with { $0.onRepair = log.add }.lines(Int.self, from: .string(untidy), at: "b")
            .collect()
        #expect(log.all.map { "\($0.path) \($0.reason?.prefix(6) ?? "")" } == ["[0] Line 1", "[1].b ", "[2] Line 3"])
    }

    private func traced<Value: Equatable>(
        _ json: String, _ open: (StreamDecoder, JSONSource) throws -> DecodedStream<Value>
    ) -> (StreamResult<Value>, [String]) {
        let log = Recorder<Repair>()
        _ = StreamResult { try open(StreamDecoder.lenient.with { $0.onRepair = log.add }, .string(json)) }
        return (streamed(json, .lenient, open), log.all.map { "\($0.kind) \($0.path)" })
    }

    @Test func aLoneRecordIsTakenByEveryCall() {
        let rows = [#"{"o":[{"v":1}]}"#, #"{"o":{"v":2}}"#, #"{"o":{"0":{"v":3}}}"#, #"{"o":null}"#]
        let (array, lines) = ("[\(rows.joined(separator: ","))]", rows.joined(separator: "\n"))
        let expected = (StreamResult([1, 2, 3].map(Box.init)), ["converted [1].o", "converted [2].o"])
        #expect(traced(array) { try $0.elements(Box<Int>.self, from: $1, at: "[*].o") } == expected)
        #expect(traced(array) { try $0.matches(Box<Int>.self, from: $1, at: "[*].o[*]") } == expected)
        #expect(traced(lines) { try $0.lines(Box<Int>.self, from: $1, at: "o[*]") } == expected)
        #expect(traced(lines) { try $0.values(Box<Int>.self, from: $1, at: "o[*]") } == expected)
        #expect(traced(array) { try $0.parallelStream(.matches(Box<Int>.self, at: "[*].o[*]"), from: $1) } == expected)
    }

    @Test func whatCanBeNoRecordIsDroppedWithARepair() {
        let found = traced(#"[{"o":false},{"o":{"x":1}},{"o":[{"v":1}]}]"#) {
            try $0.matches(Box<Int>.self, from: $1, at: "[*].o[*]")
        }
        #expect(found == (StreamResult([Box(v: 1)]), ["skipped [0].o", "skipped [1].o"]))
        let wrongPath = traced(#"{"o":{"v":1}}"#) { try $0.matches(Box<Int>.self, from: $1, at: "o[*]") }
        #expect(wrongPath.0.failure == .typeMismatch("o"))
    }

    @Test func aScalarBesideTheListsOfAWildcardKeyIsNoRecord() {
        let json = #"{"total":3,"ids":[10,20]}"#
        #expect(
            traced(json) { try $0.elements(Int.self, from: $1, at: "*") } == (
                StreamResult([10, 20]), ["skipped total"]
            ))
        #expect(traced(json) { try $0.matches(Int.self, from: $1, at: "*[*]") } == (StreamResult([10, 20]), []))
        #expect(
            traced(#"{"a":1,"b":2}"#) { try $0.elements(Int.self, from: $1, at: "*") }.0
                == StreamResult([], .typeMismatch("a")))
        #expect(traced(#"{"a":{"ids":3}}"#) { try $0.elements(Int.self, from: $1, at: "*.ids") }.0 == StreamResult([3]))
    }
}
