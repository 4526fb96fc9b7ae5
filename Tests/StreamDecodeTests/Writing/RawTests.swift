import Foundation
import StreamDecode
import Testing

extension RawJSON {
    var string: String { String(decoding: data, as: UTF8.self) }
}

@Suite struct RawTests {
    private func rewritten(
        _ json: some JSONText, _ format: RecordWriter.Format, _ decoder: StreamDecoder = StreamDecoder(),
        encoder: StreamEncoder = StreamEncoder()
    ) throws -> [UInt8] {
        let folder = ScratchFolder()
        let url = folder.file([])
        let writer = try RecordWriter(to: .file(url), format: format, encoder: encoder)
        for record in streamed(json, decoder, { try $0.values(RawJSON.self, from: $1) }).records {
            try writer.append(record)
        }
        try writer.finish()
        return try withExtendedLifetime(folder) { [UInt8](try Data(contentsOf: url)) }
    }

    @Test(arguments: [#"{ "v" : "1", "z":[1.50,1e3, -0],"z":"\u00e9\/é", "s":",]" }"#, #"{"v":1.0}"#])
    func theTextIsAsWritten(json: String) async {
        let found = await everyWay(Raw<Box<Int>>.self, " \(json) ", .lenient).value
        #expect(found?.value == Box(v: 1) && found?.json.string == json)
        #expect(
            await bothFronts([RawJSON].self, "[\(json), \"a\" ,null]").value?.v.map(\.string) == [
                json, "\"a\"", "null",
            ])
    }

    @Test func whatIsAbsentIsNull() async {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                log.append(try RawJSON(from: decoder.container(keyedBy: DynamicKey.self).superDecoder()).string)
            }
        }
        #expect(await everyWay(Box<RawJSON>.self, "{}", .lenient).value?.v.string == "null")
        #expect(await everyWay(Scripted<Steps>.self, "{}").value?.log == ["null"])
    }

    @Test func itPrintsAsItsText() throws {
        #expect("\(try StreamDecoder().decode(RawJSON.self, from: .string("[1.50, {}]")))" == "[1.50, {}]")
    }

    @Test func plainTextIsWrittenByteForByte() throws {
        let json = #"{ "b":1.50, "a":"\u00e9\/ \ud800 /* , ] NaN" }"#.bytes + "\n\"é\"\n".bytes
        #expect(try rewritten(json, .lines) == json)
        #expect(
            try rewritten(json, .lines, StreamDecoder().with { $0.syntax = [.comments, .nonFiniteNumbers] }) == json)
        #expect(try rewritten("[1,\r\n 2] 3", .lines) == "[1,   2]\n3\n".bytes)
        #expect(try rewritten("[1,\r\n 2] 3", .array) == "[\n[1,\r\n 2],\n3\n]\n".bytes)
    }

    @Test func extensionsAreWrittenAsPlainJSON() throws {
        let loose = StreamDecoder().with { $0.syntax = [.comments, .trailingCommas, .nonFiniteNumbers] }
        #expect(
            try rewritten(#"[1.50, ] {"a": [[2 , ], 3], "b": {}}"#, .lines)
                == "[1.50]\n{\"a\":[[2],3],\"b\":{}}\n".bytes)
        #expect(try rewritten("{\"a\" // x\n : /* y */ \"//\"}", .lines, loose) == "{\"a\":\"//\"}\n".bytes)
        #expect(throws: EncodingError.self) { try rewritten("[NaN]", .lines, loose) }
        var encoder = StreamEncoder()
        encoder.nonConformingFloatEncodingStrategy = .convertToString(
            positiveInfinity: "+", negativeInfinity: "-", nan: "?")
        #expect(try rewritten("[NaN, -Infinity]", .lines, loose, encoder: encoder) == "[\"?\",\"-\"]\n".bytes)
    }

    @Test func otherCodersTakeTheEqualValue() throws {
        let raw = try JSONDecoder().decode(Raw<Box<Int>>.self, from: Data(#"{"w": [true], "v": 1}"#.utf8))
        #expect(raw.value == Box(v: 1) && raw.json.string == #"{"v":1,"w":[true]}"#)
        let loose = try StreamDecoder().decode(RawJSON.self, from: .string(#"[ "\u0061", ]"#))
        #expect(try JSONEncoder().encode(["k": loose]) == Data(#"{"k":["a"]}"#.utf8))
        #expect(
            Outcome { try StreamDecoder().decode(RawJSON.self, from: .object([Date()])) }.failure
                == .dataCorrupted("#0"))
    }

    @Test func aRepairHasItsOffsetAndTheTextThatWasDropped() throws {
        struct Row: Decodable, Sendable { let id: Int, link: URL, tags: [Int] }
        let text =
            #"{"id":"1","link":"a","tags":[ {"x": 1} ]}"# + "\n {\"id\" : 2}\r\n{\"id\":?\r\n\0\0"
            + #"{"link":"b","tags":[]}"#
        let expected = [
            "converted 6 -", #"skipped 30 {"x": 1}"#, #"skipped 43 {"id" : 2}"#, #"skipped 55 {"id":?"#, "skipped 64 -",
            "defaulted - -",
        ]
        func summary(_ decoder: StreamDecoder, _ run: (StreamDecoder) throws -> Any) throws -> [String] {
            let log = Recorder<Repair>()
            _ = try run(decoder.with { $0.onRepair = log.add })
            return log.all.map {
                "\($0.kind) \($0.byteOffset.map(String.init) ?? "-") \($0.dropped.map { String(decoding: $0, as: UTF8.self) } ?? "-")"
            }
        }
        for way in Way.all(text.bytes, .lenient) {
            #expect(
                try summary(way.decoder) { try $0.lines(Row.self, from: way.source()).collect() } == expected,
                "\(way.name)")
            #expect(
                try summary(way.decoder) { try $0.parallelLines(Row.self, from: way.source()).collect() } == expected,
                "\(way.name)")
        }
        for way in Way.all(#"[1, {"a": [2, 3]} ]"#.bytes, .lenient) {
            #expect(
                try summary(way.decoder) { try $0.decode([Int].self, from: way.source()) } == [
                    #"skipped 4 {"a": [2, 3]}"#
                ])
        }
    }

    @Test func aLogKeepsNoLongText() throws {
        let log = RepairLog()
        let json = "{\"a\":[true],\"b\":[\"\(String(repeating: "x", count: 5000))\"]}"
        _ = try StreamDecoder.lenient.with { $0.onRepair = log.record }.decode([String: Int].self, from: .string(json))
        #expect(log.rows.map(\.example.dropped?.count) == [6, nil])
    }
}
