import Foundation
import Testing

@testable import StreamDecode

@Suite struct LineTests {
    private struct Read: Equatable {
        var records: [JSONValue] = []
        var repairs: [String] = []
        var error: JSONSyntaxError?

        init(_ decoder: StreamDecoder, _ run: (StreamDecoder, (JSONValue) -> Void) async throws -> Void) async {
            let log = Recorder<Repair>()
            var records: [JSONValue] = []
            do { try await run(decoder.with { $0.onRepair = log.add }) { records.append($0) } } catch {
                self.error = error.syntax
            }
            self.records = records
            self.repairs = log.all.map { "\($0.kind) \($0.path)" }
        }

        /// An excerpt is as long as the text that has arrived.
        static func == (left: Read, right: Read) -> Bool {
            func place(_ error: JSONSyntaxError?) -> String? {
                error.map { "\($0.kind) \($0.byteOffset) \($0.line) \($0.path)" }
            }
            return left.records == right.records && left.repairs == right.repairs
                && place(left.error) == place(right.error)
        }
    }

    /// Reads lines through every call and source, and expects one result.
    private func lines(
        _ text: String, _ decoder: StreamDecoder = StreamDecoder(), sourceLocation: SourceLocation = #_sourceLocation
    ) async -> Read {
        let expected = await Read(decoder) { try $0.lines(JSONValue.self, from: .string(text)).forEach($1) }
        var found: [(String, Read)] = []
        for way in Way.all(text.bytes, decoder) {
            await found += [
                (way.name, Read(way.decoder) { try $0.lines(JSONValue.self, from: way.source()).forEach($1) }),
                (
                    "parallel, \(way.name)",
                    Read(way.decoder) { try $0.parallelLines(JSONValue.self, from: way.source()).forEach($1) }
                ),
            ]
        }
        let pushed = await Read(decoder) { decoder, add in
            let push = decoder.pushLines(JSONValue.self)
            for byte in text.utf8 { try push.feed([byte]).forEach(add) }
            try push.lastRecords().forEach(add)
        }
        let awaited = await Read(decoder) { decoder, add in
            for try await record in try decoder.lines(JSONValue.self, from: asyncSequence(text.bytes)) { add(record) }
        }
        for (name, read) in found + [("push", pushed), ("async", awaited)] {
            #expect(read == expected, "\(name): \(text.debugDescription)", sourceLocation: sourceLocation)
        }
        return expected
    }

    private func expect(
        _ text: String, _ records: [JSONValue], repairs: [String] = [], _ decoder: StreamDecoder = StreamDecoder(),
        sourceLocation: SourceLocation = #_sourceLocation
    ) async {
        let found = await lines(text, decoder, sourceLocation: sourceLocation)
        #expect(
            found.records == records && found.repairs == repairs && found.error == nil, "\(found)",
            sourceLocation: sourceLocation)
    }

    @Test func aCarriageReturnEndsARecordButNotAValue() async {
        for decoder in [StreamDecoder(), .lenient] {
            await expect("{\"a\":1}\r[2]\r\r3\r\"x\"\r", [["a": 1], [2], 3, "x"], decoder)
            await expect("{\r\"a\":\r1\r}\n[\r2]\r3", [["a": 1], [2], 3], decoder)
        }
        await expect("1 // a\r/* b\r*/ 2\r", [1, 2], StreamDecoder().with { $0.syntax = .comments })
        #expect(await lines("1\r[2] 3\r4").error?.kind == .multipleValues)
    }

    @Test func aBrokenRecordAmongCarriageReturnsIsDroppedAlone() async {
        await expect("[1]\r[?\r[3]\r", [[1], [3]], repairs: ["skipped [1]"], .lenient)
        await expect("[1]\r{\"a\":\r[3]\r[4]", [[1], [3], [4]], repairs: ["skipped [1]"], .lenient)
        await expect("1\nx\r3\r4\r", [1, 3, 4], repairs: ["skipped [1]"], .lenient)
        await expect("[0\r[1]\r[2]", [[1], [2]], repairs: ["skipped [0]"], .lenient)
        await expect("{\"a\":\r[2]\r[3]\r", [[2], [3]], repairs: ["skipped [0]"], .lenient)
        await expect("[1]\r[?,[\r  [9]\r ]]\r[2]", [[1], [2]], repairs: ["skipped [1]"], .lenient)
        for broken in ["{\"a\":\r[9]\r,?,\r  [9]\r", "[?,[\r[9]\r]]", "{\r\"a\":?}"] {
            await expect("\(broken)\n[2]", [[2]], repairs: ["skipped [0]"], .lenient)
        }
    }

    @Test func theRecordLimitIsForEachRecord() async {
        let small = StreamDecoder().with { $0.limits.maxRecordBytes = 4 }
        await expect(String(repeating: "[1]\r", count: 20), Array(repeating: [1], count: 20), small)
        await expect("1\n" + String(repeating: "\u{1E}[1]", count: 9), [1] + Array(repeating: [1], count: 9), small)
        let found = await lines("1\r[\r\r\r\r\r\r2]\r", small)
        #expect(found.records == [1] && found.error?.kind == .recordTooLarge)
        let long = "[" + String(repeating: "1,\r", count: 1000) + "1]\r2"
        #expect(await lines(long).records.count == 2)
    }

    @Test func aTextSequenceIsReadByLinesAndByValues() async {
        let text = "\u{1E}{\"a\":1}\n\u{1E}\u{1E}2\n\u{1E}[3]\u{1E}\"x\"\n"
        await expect(text, [["a": 1], 2, [3], "x"])
        #expect(streamed(text) { try $0.values(JSONValue.self, from: $1) } == StreamResult([["a": 1], 2, [3], "x"]))
        #expect(
            streamed("[1,\u{1E}2]") { try $0.values(JSONValue.self, from: $1) }.failure == .syntax(.unexpectedCharacter)
        )
        await expect("\u{1E}[1,\u{1E}[2]\n", [[2]], repairs: ["skipped [0]"], .lenient)
        #expect("\(errorOf { try StreamDecoder().decode(JSONValue.self, from: .string(text)) }!)".contains("values("))
    }

    @Test func theZerosOfACrashCostNoWholeRecord() async {
        for count in [1, 2, 3, 4, 5, 40] {
            let zeros = String(repeating: "\0", count: count)
            let small = StreamDecoder.lenient.with { $0.limits.maxRecordBytes = 8 }
            await expect("\(zeros){\"a\":1}\n", [["a": 1]], repairs: ["skipped [0]"], small)
            await expect("[1]\n\(zeros)[2]\n", [[1], [2]], repairs: ["skipped [1]"], small)
            await expect("[1]\(zeros)[2]\n\(zeros)", [[1], [2]], repairs: ["skipped [1]", "skipped [3]"], small)
            await expect(
                "[1]\n[\"a\(zeros)[2]\n12\(zeros)3\n4", [[1], [2], 4],
                repairs: ["skipped [1]", "skipped [3]", "skipped [4]"], small)
        }
        let strict = await lines("[1]\n\0\0[2]\n")
        #expect(strict.records == [[1]] && strict.error?.description.contains("zero bytes") == true)
    }

    @Test(arguments: ["data: {\"a\":1}\n\ndata: 2\n\n", ": hello\r\nevent: tick\r\nid: 1\r\ndata:{}\r\n\r\n3"])
    func serverSentEventsAreNamed(text: String) async {
        for decoder in [StreamDecoder(), .lenient] {
            let found = await lines(text, decoder)
            #expect(found.records.isEmpty && found.error?.description.contains("server-sent events") == true)
        }
        await expect("1\ndata: 2\n3", [1, 3], repairs: ["skipped [1]"], .lenient)
    }

    @Test func inputOfWhichNoLineIsJSONIsAnError() async {
        let found = await lines("\nid,name\n1,Ada\n\n2,Grace\n", .lenient)
        #expect(found.error?.line == 2 && found.error?.kind == .unexpectedCharacter && found.repairs.count == 3)
        #expect(await lines("{\"a\":", .lenient).error?.kind == .truncated)
        await expect("a,b\nc,d\ne,f\ng,h\n1", [1], repairs: (0..<4).map { "skipped [\($0)]" }, .lenient)
        await expect("\n \r\n", [], .lenient)
        #expect(streamed("[1]\n?", .lenient) { try $0.lines(Int.self, from: $1) } == StreamResult([]))
    }

    @Test func noSourceOrChunkChangesWhatRandomLinesGive() async {
        var random = SeededRandom(5)
        let pieces = [
            "[1]", "2", "\"x\"", "[", "]", ",", "?", " ", "\r", "\r", "\n", "\r\n", "\u{1E}", "\0", "data:", "/*", "*/",
        ]
        for round in 0..<150 {
            let decoder = (round % 4 == 0 ? StreamDecoder() : .lenient).with {
                $0.syntax = round % 3 == 0 ? .comments : []
                if round % 5 == 0 { $0.limits.maxRecordBytes = 6 }
            }
            _ = await lines("    " + (0..<random.int(1...24)).map { _ in random.pick(pieces) }.joined(), decoder)
        }
    }

    @Test func wholeObjectsThatShareALineAreRecords() async {
        let three: [JSONValue] = [["n": 1], ["n": 2], ["n": 3]]
        for end in ["\n", "\r\n", "\r"] {
            await expect(
                #"{"n":1},\#(end){"n":2} , \#(end){"n":3}"#, three, repairs: ["converted [0]", "converted [1]"],
                .lenient)
            await expect(
                #"{"n":1}\#(end){"n":2}{"n":3}\#(end)"#, three, repairs: ["converted [1]", "converted [2]"], .lenient)
        }
        await expect(
            "\u{FEFF}" + #"{"n":1}, {"n":2} {"n":3},"#, three, repairs: (0..<3).map { "converted [\($0)]" }, .lenient)
        #expect(await lines(#"{"n":1}{"n":2}"#).error?.kind == .multipleValues)

        let log = Recorder<Repair>()
        let decoder = StreamDecoder.lenient.with { $0.onRepair = log.add }
        let picked = StreamResult {
            try decoder.lines(Int.self, from: .string("{\"n\":1}{\"n\":2}\n{\"n\":3}"), at: "n")
        }
        #expect(picked == StreamResult([1, 2, 3]))
        #expect(log.all.map(\.path) == ["[0].n", "[1].n"])
    }

    @Test(arguments: [
        #"  {"n":1},"#, #"{"n":1},{"n":2}]}"#, #"{"n":1}{"n":"#, #"{"n":1},,"#, #"{"n":1} 2"#, #"[1],"#,
        #""a":{"n":1},"#,
    ])
    func nothingElseOnABrokenLineIsARecord(line: String) async {
        await expect("0\n\(line)\n9", [0, 9], repairs: ["skipped [1]"], .lenient)
    }

    @Test func aBrokenLineKeepsItsReasonWithoutAnErrorBeingHeld() throws {
        let text = String(repeating: "[1]\n", count: 30) + "[2,{\"a\":?}]\n\0[3]\n"
        for open in [
            { try $0.lines([Int].self, from: .string(text)) },
            { try $0.parallelLines([Int].self, from: .string(text)) },
        ] as [(StreamDecoder) throws -> DecodedStream<[Int]>] {
            let log = Recorder<Repair>()
            _ = try open(StreamDecoder.lenient.shrunk(threads: true).with { $0.onRepair = log.add }).collect()
            #expect(
                log.all.first?.reason == #"Line 31, column 9 (byte 128), in [30][1].a, at "?": expected a value."#)
            #expect(log.all.last?.reason?.contains("zero bytes") == true)
        }
    }

    @Test func theRecordsBeforeAFailedReadComeFirst() {
        for text in ["1\n2\r3\r4\r", "1\n2\n3\n4\r", "1\n\u{1E}2\u{1E}3\u{1E}4\u{1E}5"] {
            for decoder in [StreamDecoder(), StreamDecoder().shrunk(chunk: 64, threads: true)] {
                let source = JSONSource.chunks([text.bytes], then: Boom())
                let expected = StreamResult([1, 2, 3, 4], .other("Boom"))
                #expect(StreamResult { try decoder.lines(Int.self, from: source) } == expected)
                #expect(StreamResult { try decoder.parallelLines(Int.self, from: source) } == expected)
            }
        }
    }

    @Test func finishIntoKeepsTheRecordsOfABadLastLine() throws {
        var records: [Int] = []
        let push = StreamDecoder().pushLines(Int.self, at: "r[*]")
        records += try push.feed(#"{"r":[1,2,3,"x"]}"#.bytes)
        #expect(errorOf { try push.finish(into: &records) }.map { Failure($0) } == .typeMismatch("#0.r.#3"))
        #expect(records == [1, 2, 3])
    }
}
