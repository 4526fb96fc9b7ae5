import Foundation
import Testing

@testable import StreamDecode

@Suite struct SourceTests {
    @Test(
        arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian],
        ["", "\u{FEFF}"])
    func everyEncoding(encoding: String.Encoding, mark: String) async {
        func encoded(_ text: String) -> [UInt8] { Array((mark + text).data(using: encoding)!) }
        #expect(
            await fromEverySource([String: [String]].self, encoded("{\"北\":\r\n[\"é😀\",\"\"]}")).value == [
                "北": ["é😀", ""]
            ])
        #expect(await fromEverySource(Int.self, encoded("7")).value == 7)
        #expect(await fromEverySource(String.self, encoded("\"\u{4E00}\"")).value == "\u{4E00}")
        #expect(streamed(encoded("1\r\n\r\n  \n2")) { try $0.lines(Int.self, from: $1) } == StreamResult([1, 2]))
        #expect(errorOf { try StreamDecoder().decode(Int.self, from: Data(encoded("?"))) }?.syntax?.column == 1)
    }

    @Test func aBigEndianMarkIsNeverTakenForUTF32() throws {
        let data = Data([0xFE, 0xFF, 0, 0]) + "[1]".data(using: .utf32LittleEndian)!
        #expect(try JSONDecoder().decode([Int].self, from: data) == [1])
        #expect(errorOf { try StreamDecoder().decode([Int].self, from: data) }?.syntax?.kind == .unexpectedCharacter)
    }

    @Test func brokenUTF16IsInvalidUnicode() async {
        let bytes: [UInt8] = [0x22, 0, 0x61, 0, 0, 0xD8, 0x62, 0, 0x22, 0]
        #expect(await fromEverySource(String.self, bytes).failure == .syntax(.invalidUnicode))
        #expect(await fromEverySource(String.self, bytes, .allowing(.replaceInvalidUnicode)).value == "a\u{FFFD}b")
        #expect(await fromEverySource(Int.self, [0x31, 0, 0x32] as [UInt8]).failure == .syntax(.unexpectedCharacter))
    }

    @Test func unreadableSourcesAreNamed() throws {
        let folder = ScratchFolder()
        let missing = folder.url.appendingPathComponent("missing.json")
        var cases: [(JSONSource, String)] = [
            (.file(missing), "missing.json: No such file"), (.file(folder.url), "it is a folder"),
            (.file(URL(string: "https://example.com/a.json")!), "not a file URL"),
        ]
        #if FULL_FOUNDATION
        cases += [
            (.fileHandle(makePipe().writer), "only for writing"),
            (.inputStream(InputStream(url: missing)!), "input stream"),
        ]
        #endif
        cases.append((.file(missing.appendingPathComponent("deeper.json")), "deeper.json"))
        for (source, words) in cases {
            let error = errorOf { try StreamDecoder().decode(Int.self, from: source) } as? JSONIOError
            #expect(error?.kind == .unreadable && error?.localizedDescription.contains(words) == true, "\(words)")
        }
    }

    #if FULL_FOUNDATION
    @Test func aHandleIsReadFromItsPositionAndLeftOpen() throws {
        struct Backwards: Decodable { let b, a: [Int] }
        let folder = ScratchFolder()
        let handle = try FileHandle(forReadingFrom: folder.file(#"junk{"a":[1,2],"b":[3]}"#.utf8))
        try handle.seek(toOffset: 4)
        #expect(try StreamDecoder().shrunk().decode(Backwards.self, from: .fileHandle(handle)).a == [1, 2])
        try handle.seek(toOffset: 0)
        #expect(try handle.read(upToCount: 4) == Data("junk".utf8))
    }
    #endif

    /// The limit of a 32-bit system.
    @Test func textThatOffsetsCannotCountIsRefusedAfterTheRecordsBeforeIt() throws {
        var decoder = StreamDecoder().shrunk(chunk: 2)
        decoder.tuning.maxTextBytes = 6
        let found = StreamResult { try decoder.elements(Int.self, from: .string("[1,2,3,4]")) }
        #expect(found == StreamResult([1, 2], .other("JSONIOError")))
    }

    #if FULL_FOUNDATION
    @Test func plainObjects() throws {
        let object: [String: Any] = [
            "n": [
                1, 2.5, Float?.some(0.1) as Any, UInt64.max, Decimal(string: "0.3")!, NSNumber(value: 1),
                NSNumber(value: Int8(1)),
            ] as [Any],
            "b": [true, NSNumber(value: false)] as [Any], "none": [NSNull(), Int?.none as Any, Int?.some(3) as Any],
            "s\"": "a\n",
        ]
        let expected =
            #"{"b":[true,false],"n":[1,2.5,0.1,18446744073709551615,0.3,1,1],"none":[null,null,3],"s\"":"a\n"}"#
        #expect(try StreamDecoder().decode(JSONValue.self, from: .object(object)).description == expected)
        let parsed = try JSONSerialization.jsonObject(with: Data(expected.utf8))
        #expect(try StreamDecoder().decode(JSONValue.self, from: .object(parsed)).description == expected)
        #expect(
            Outcome { try StreamDecoder().decode(JSONValue.self, from: .object(["a": [Boom()]])) }
                == .failure(.dataCorrupted("a.#0")))
    }
    #endif

    @Test func progressCountsEachByteOnce() throws {
        struct Backwards: Decodable { let b, a: [Int] }
        let json = #"{"a":[1,2,3,4],"b":[5]}"#
        for (source, total) in [(JSONSource.string(json), json.count), (.pipe(json.bytes), nil)] {
            let seen = Recorder<DecodingProgress>()
            _ = try StreamDecoder().shrunk(chunk: 10, threads: true).with { $0.onProgress = seen.add }.decode(
                Backwards.self, from: source)
            #expect(seen.all.map(\.bytesRead) == [10, 20, 23] && seen.all.allSatisfy { $0.totalBytes == total })
        }
    }

    @Test func aFailedReadComesAfterTheRecordsBeforeIt() async {
        for threads in [false, true] {
            let decoder = StreamDecoder.lenient.shrunk(threads: threads)
            #expect(
                StreamResult { try decoder.elements(Int.self, from: .chunks(["[1,2,3,4".bytes], then: Boom())) }
                    == StreamResult([1, 2, 3], .other("Boom")))
            #expect(throws: Boom.self) {
                try decoder.decode(Box<[Int]>.self, from: .chunks([#"{"v":[1,2,3,4"#.bytes], then: Boom()))
            }
        }
    }
}
