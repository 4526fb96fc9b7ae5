import Foundation
import StreamDecode
import Testing

@Suite struct PathSelectionTests {
    let json = #"{"skip":{"rows":[0]},"data":{"rows":[1,2],"rows":[9],"a.b":[[3],[4,5]],"none":[],"null":null}}"#

    private func elements(_ json: String, at path: JSONPath) -> StreamResult<Int> {
        streamed(json) { try $0.elements(Int.self, from: $1, at: path) }
    }

    private func message(_ json: String, at path: JSONPath) -> String {
        "\(errorOf { try StreamDecoder().elements(Int.self, from: .string(json), at: path).collect() } as Any)"
    }

    @Test func keysIndicesAndWildcards() async {
        #expect(elements(json, at: "data.rows") == StreamResult([1, 2]))
        #expect(elements(json, at: #"data["a.b"][1]"#) == StreamResult([4, 5]))
        #expect(elements(json, at: #"data["a.b"][*]"#) == StreamResult([3, 4, 5]))
        #expect(elements(json, at: "*.rows") == StreamResult([0, 1, 2]))
        #expect(elements(json, at: "data.none") == StreamResult([]))
        #expect(await fromEverySource([[Int]].self, json, at: #"data["a.b"]"#).value == [[3], [4, 5]])
        #expect(await fromEverySource([String].self, json, at: "data.rows").failure == .typeMismatch("data.rows.#0"))
        #expect(await fromEverySource(Int.self, json, at: "data.rows[2]").failure == .keyNotFound("data.rows.#2"))
        #expect(await fromEverySource(Int.self, json, at: "data.rows[*]").failure == .other("JSONPathError"))
    }

    @Test func aWildcardSkipsBranchesThatLackThePath() {
        #expect(elements(#"[{"c":[1]},{},7,{"c":null},{"c":[2]}]"#, at: "[*].c") == StreamResult([1, 2]))
        #expect(elements("[]", at: "[*].c") == StreamResult([]))
        #expect(elements(#"[{"d":[1]},{}]"#, at: "[*].c") == StreamResult([], .keyNotFound("#0.c")))
        #expect(elements(#"[{"c":[1]},{"c":{}}]"#, at: "[*].c") == StreamResult([1], .typeMismatch("#1.c")))
    }

    @Test func aMissSaysWhatIsThere() {
        #expect(elements(json, at: "data.row") == StreamResult([], .keyNotFound("data.row")))
        #expect(elements(json, at: "data.null") == StreamResult([], .valueNotFound("data.null")))
        #expect(["rows", "a.b", "none"].allSatisfy(message(json, at: "data.row").contains))
        #expect(message(json, at: "data").contains("entries(") && message("{}\n{}", at: .root).contains("lines("))
        #expect(
            "\(errorOf { try StreamDecoder().entries(Int.self, from: .string("[]")).collect() }!)".contains("elements(")
        )
    }

    /// Each record with the kept value at that moment, and last the value after the end.
    private func kept(_ json: String, at path: JSONPath, keeping: JSONPath) throws -> [String] {
        let all = try Way.all(json.bytes, StreamDecoder()).map { way in
            let stream = try way.decoder.elements(JSONValue.self, from: way.source(), at: path, keeping: [keeping])
            func now() throws -> String { try stream.kept(JSONValue.self, at: keeping)?.description ?? "-" }
            var seen = [try now()]
            try stream.forEach { _ in seen.append(try now()) }
            return seen + [try now()]
        }
        #expect(Set(all).count == 1)
        return all[0]
    }

    @Test func keptValuesFollowTheRecords() throws {
        let envelope = #"{"meta":{"page":1},"rows":[{"id":7},{},{"id":9}],"total":3}"#
        #expect(try kept(envelope, at: "rows", keeping: "meta.page") == ["-", "1", "1", "1", "1"])
        #expect(try kept(envelope, at: "rows", keeping: "total") == ["-", "-", "-", "-", "3"])
        #expect(try kept(envelope, at: "rows", keeping: "rows[*].id") == ["-", "7", "-", "9", "9"])
        #expect(try kept(envelope, at: "rows", keeping: "absent") == ["-", "-", "-", "-", "-"])
        let provinces = #"[{"name":1,"city":[0,0]},{"city":[0],"name":2},{"name":3,"city":[0]},{"name":4},{}]"#
        #expect(try kept(provinces, at: "[*].city", keeping: "[*].name") == ["-", "1", "1", "-", "3", "4"])
    }

    @Test func keptValuesOnPushAndAsyncStreams() async throws {
        let push = StreamDecoder().pushElements(Int.self, at: "[*].city", keeping: ["[*].name"])
        #expect(try push.feed(#"[{"name":"a","city":[1]},{"name":"b","#.bytes) == [1])
        #expect(try push.kept(String.self, at: "[*].name") == "a")
        #expect(throws: JSONPathError.self) { try push.kept(String.self, at: "other") }
        let stream = try StreamDecoder().entries(
            Int.self, from: asyncSequence(#"{"r":{"a":1},"n":2}"#.bytes), at: "r", keeping: ["n"])
        #expect(try await stream.collect() == [Entry(key: "a", value: 1)])
        #expect(try stream.kept(Int.self, at: "n") == 2)
    }
}
