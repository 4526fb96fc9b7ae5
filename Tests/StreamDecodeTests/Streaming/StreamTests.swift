import Foundation
import StreamDecode
import Testing

@Suite struct StreamTests {
    @Test(arguments: [
        ("[100,200,3", [100, 200], Failure.syntax(.truncated)), ("[100,2?0]", [100], .syntax(.unexpectedCharacter)),
        ("[100,200 ", [100, 200], .syntax(.truncated)), ("[1,2}", [1], .syntax(.unexpectedCharacter)),
        ("[1,2] x", [1, 2], .syntax(.unexpectedCharacter)), (#"[1,"x",2]"#, [1], .typeMismatch("#1")),
        ("[1,02]", [1], .syntax(.invalidNumber)),
    ])
    func recordsBeforeAFaultAreDelivered(json: String, records: [Int], failure: Failure) {
        #expect(streamed(json) { try $0.elements(Int.self, from: $1) } == StreamResult(records, failure))
        #expect(streamed(json) { try $0.parallelElements(Int.self, from: $1) } == StreamResult(records, failure))
    }

    @Test func anErrorIsNeverFollowedByANormalEnd() throws {
        for json in ["[1,?]", #"[1,"x",2]"#] {
            for stream in [
                try StreamDecoder().elements(Int.self, from: .string(json)),
                try StreamDecoder().parallelElements(Int.self, from: .string(json)),
            ] {
                #expect(stream.results.map { try? $0.get() } == [1, nil])
                #expect(throws: DecodingError.self) { try stream.next() }
                #expect(throws: DecodingError.self) { try stream.collect() }
            }
        }
    }

    @Test func entriesHandOverEveryMember() {
        let found = streamed(#"{"b":1,"a\n":2,"b":3}"#) { try $0.entries(Int.self, from: $1) }
        #expect(found.records.map { "\($0.key)\($0.value)" } == ["b1", "a\n2", "b3"])
    }

    @Test func linesAreFramed() {
        func lines(_ text: String, _ decoder: StreamDecoder = StreamDecoder()) -> StreamResult<JSONValue> {
            streamed(text, decoder) { try $0.lines(JSONValue.self, from: $1) }
        }
        #expect(lines("[1]\r\n\n \n\"a\"\n2") == StreamResult([[1], "a", 2]))
        #expect(lines("") == StreamResult([]))
        #expect(lines("1\n[2] [3]\n") == StreamResult([1], .syntax(.multipleValues)))
        #expect(lines("1\n[2,\n3]\n") == StreamResult([1], .syntax(.truncated)))
        #expect(lines("2024-01-15") == StreamResult([], .syntax(.invalidNumber)))
        #expect(lines("1\n{\"a\":[2\n\"open\n[3] x\n4\n{", .lenient) == StreamResult([1, 4]))
        #expect(lines("[\n1,\n2\n]", .lenient) == StreamResult([], .syntax(.truncated)))
        #expect(lines("<html>\n</html>", .lenient) == StreamResult([], .syntax(.html)))
    }

    @Test func aBrokenLineIsReportedWithItsPlace() throws {
        for way in Way.all("1\n\n[?\n2\n{".bytes, .lenient) {
            let repairs = Recorder<Repair>()
            _ = try way.decoder.with { $0.onRepair = repairs.add }.lines(Int.self, from: way.source()).collect()
            #expect(
                repairs.all.map { "\($0.kind) \($0.path) \($0.reason?.prefix(16) ?? "")" } == [
                    "skipped [1] Line 3, column 2", "skipped [3] Line 5, column 2",
                ])
        }
    }

    @Test func valuesFollowOneAnother() {
        func values(_ text: String) -> StreamResult<JSONValue> {
            streamed(text) { try $0.values(JSONValue.self, from: $1) }
        }
        #expect(
            values("{\n\"a\":1}[2]\"x\"\"y\" 3 true\nnull[]4")
                == StreamResult([["a": 1], [2], "x", "y", 3, true, .null, [], 4]))
        #expect(values(" ") == StreamResult([]))
        #expect(values("2024-01-15") == StreamResult([], .syntax(.invalidNumber)))
        #expect(values("true1").failure == .syntax(.unexpectedCharacter))
        #expect(values("1 [2") == StreamResult([1], .syntax(.truncated)))
    }

    @Test func eventsKnowTheirPlace() throws {
        let json = #"{"a":[1.50,{"b\n":null}],"c":"x","d":true}"#
        let expected: [JSONEvent] = [
            .startObject, .key("a"), .startArray, .number(1.5), .startObject, .key("b\n"), .null, .endObject, .endArray,
            .key("c"),
            .string("x"), .key("d"), .bool(true), .endObject,
        ]
        #expect(streamed(json) { try $0.events(from: $1) } == StreamResult(expected))
        let stream = try StreamDecoder().shrunk().events(from: .string(json))
        var places: [String] = []
        try stream.forEach { _ in places.append("\(stream.path)@\(stream.byteOffset)") }
        #expect(
            places.prefix(9) == [
                "@0", "a@1", "a@5", "a[0]@6", "a[1]@11", #"a[1]["b\n"]@12"#, #"a[1]["b\n"]@18"#, "a[1]@22", "a@23",
            ])
        #expect(streamed("1 2") { try $0.events(from: $1) } == StreamResult([.number(1)], .syntax(.multipleValues)))
        #expect(
            streamed("1 2") { try $0.events(from: $1, allowingMultipleValues: true) }
                == StreamResult([.number(1), .number(2)]))
    }

    @Test(.timeLimit(.minutes(10)), arguments: [false, true]) func aPipesRecordsComeAsSoonAsTheyAreComplete(
        parallel: Bool
    ) throws {
        let (reader, writer) = makePipe()
        let decoder = StreamDecoder().shrunk(chunk: 64, threads: true)
        let stream =
            try parallel
            ? decoder.parallelElements([Int].self, from: .fileHandle(reader))
            : decoder.elements([Int].self, from: .fileHandle(reader))
        for number in 0..<20 {
            try writer.write(contentsOf: "\(number == 0 ? "[" : ",")[\(number)]".bytes)
            #expect(try stream.next() == [number])
        }
    }

    @Test func aDroppedStreamLetsGoOfItsSource() throws {
        signal(SIGPIPE, SIG_IGN)
        let (reader, writer) = makePipe()
        try writer.write(contentsOf: "[1,2,3,4,5,6,".bytes)
        do {
            let stream = try StreamDecoder().shrunk(threads: true).elements(Int.self, from: .fileHandle(reader))
            try reader.close()
            #expect(try [stream.next(), stream.next(), stream.next()] == [1, 2, 3])
        }
        #expect(write(writer.fileDescriptor, "7", 1) == -1)
    }

    @Test func pushing() throws {
        let push = StreamDecoder().pushElements(Int.self)
        #expect(try push.feed(Data("[1,2".utf8)) == [1] && push.feed([]) == [])
        #expect(try push.feed("3,4,?".bytes) == [23, 4])
        #expect(throws: DecodingError.self) { try push.feed("5]".bytes) }
        #expect(throws: DecodingError.self) { try push.lastRecords() }

        let lines = StreamDecoder().pushLines(Int.self)
        #expect(try lines.feed("1\n2".bytes) == [1] && lines.lastRecords() == [2])
        #expect(throws: JSONIOError.self) { try lines.feed("3".bytes) }

        let entries = StreamDecoder().pushEntries(Bool.self, at: "k")
        #expect(try entries.feed(#"{"k":{"a":true}"#.bytes) == [Entry(key: "a", value: true)])
        #expect(errorOf(entries.lastRecords)?.syntax?.kind == .truncated)
    }
}
