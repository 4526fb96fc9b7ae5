import Foundation
import StreamDecode
import Testing

@Suite struct GzipTests {
    private let lines = (0..<300).map { "[\($0 * 7919 % 1000),\($0)]\n" }.joined().bytes
    private let records = (0..<300).map { [$0 * 7919 % 1000, $0] }

    #if LINKS_ZLIB
    @Test func everySourceAndCallRecognisesIt() async throws {
        let archive = try gzip(lines)
        #expect(
            streamed(archive, StreamDecoder().unpacking) { try $0.lines([Int].self, from: $1) } == StreamResult(records)
        )
        #expect(
            streamed(archive, StreamDecoder().unpacking) { try $0.parallelLines([Int].self, from: $1) }
                == StreamResult(records))
        #expect(
            try await StreamDecoder().unpacking.values([Int].self, from: asyncSequence(archive)).collect() == records)
        let push = StreamDecoder().unpacking.pushLines([Int].self)
        #expect(try archive.flatMap { try push.feed([$0]) } + push.lastRecords() == records)

        let document = #"{"rows":[{"v":1},{"v":2}],"total":2}"#
        #expect(
            try await fromEverySource([Box<Int>].self, gzip(document.bytes), StreamDecoder().unpacking, at: "rows")
                .value == [
                    Box(v: 1), Box(v: 2),
                ])
        #expect(
            try streamed(gzip(document.bytes), StreamDecoder().unpacking) {
                try $0.parallelElements(Box<Int>.self, from: $1, at: "rows")
            }.records
                .count == 2)
        #expect(
            try await fromEverySource(
                [String].self, gzip([UInt8](#"["é"]"#.data(using: .utf16)!)), StreamDecoder().unpacking
            ).value == ["é"])
        #expect(try await fromEverySource(Int.self, gzip([]), StreamDecoder().unpacking).failure == .syntax(.empty))
        #expect(
            try await fromEverySource(Int.self, gzip(gzip("1".bytes)), StreamDecoder().unpacking).failure
                == .syntax(.compressed))
    }

    @Test func membersFollowOneAnother() throws {
        let archive = try gzip(Array(lines[..<1001])) + gzip([]) + [0, 0] + gzip(Array(lines[1001...])) + [0, 0, 0]
        #expect(
            streamed(archive, StreamDecoder().unpacking) { try $0.lines([Int].self, from: $1) } == StreamResult(records)
        )
    }

    @Test func aCutOrCorruptArchiveIsAnErrorAfterItsRecords() async throws {
        let archive = try gzip(lines)
        let failure = Failure.other("JSONIOError")
        for length in [2, 9, archive.count / 2, archive.count - 8, archive.count - 1] {
            let found = streamed(Array(archive[..<length]), .lenient.unpacking) { try $0.lines([Int].self, from: $1) }
            #expect(found.failure == failure && records.starts(with: found.records))
            #expect(found.records.count >= (length < 10 ? 0 : length < archive.count - 8 ? 50 : 300))
        }
        var wrongSum = archive
        wrongSum[archive.count - 6] ^= 1
        for damaged in [wrongSum, archive + "junk".bytes] {
            #expect(
                streamed(damaged, .lenient.unpacking) { try $0.lines([Int].self, from: $1) }
                    == StreamResult(records, failure))
            #expect(
                streamed(damaged, .lenient.unpacking) { try $0.parallelLines([Int].self, from: $1) }
                    == StreamResult(records, failure)
            )
            let error = errorOf {
                try StreamDecoder().unpacking.lines([Int].self, from: .data(Data(damaged))).collect()
            }
            #expect((error as? JSONIOError)?.kind == .badArchive && "\(error!)".contains("at byte"))
        }
        var document = try gzip(#"{"a":1,"b":[2,3,4,5,6,7,8,9]}"#.bytes)
        document[document.count - 6] ^= 1
        #expect(await fromEverySource(Int.self, document, .lenient.unpacking, at: "a").failure == failure)
    }

    @Test(arguments: ["\n", "junk", "\0\0\u{1F}junk"]) func bytesAfterAWholeArchiveAreAnErrorAfterEveryRecord(
        junk: String
    ) async throws {
        let archive = try gzip(lines.dropLast())
        let (bytes, expected) = (archive + junk.bytes, StreamResult(records, .other("JSONIOError")))
        #expect(streamed(bytes, StreamDecoder().unpacking) { try $0.lines([Int].self, from: $1) } == expected)
        #expect(streamed(bytes, StreamDecoder().unpacking) { try $0.parallelLines([Int].self, from: $1) } == expected)
        #expect(
            try streamed(gzip("7".bytes) + junk.bytes, StreamDecoder().unpacking) { try $0.values(Int.self, from: $1) }
                == StreamResult([7], expected.failure))
        #expect(
            try await fromEverySource(Int.self, gzip("[1,2]".bytes) + junk.bytes, StreamDecoder().unpacking, at: "[0]")
                .failure == expected.failure
        )

        let error = errorOf { try StreamDecoder().unpacking.lines([Int].self, from: .data(Data(bytes))).collect() }
        let offset = archive.count + junk.prefix { $0 == "\0" }.count
        #expect("\(error!)" == "The gzip data is whole, but other bytes follow it at byte \(offset).")
    }

    @Test func anArchiveOfBlocksNeedsItsEndBlock() throws {
        func block(_ text: some Sequence<UInt8>) throws -> [UInt8] {
            let member = try gzip(Array(text), "-n")
            let size = member.count + 7
            let extra: [UInt8] = [6, 0] + "BC".bytes + [2, 0, UInt8(size & 0xFF), UInt8(size >> 8)]
            return [0x1F, 0x8B, 8, 4] + member[4..<10] + extra + member[10...]
        }
        let blocks = try block(lines[..<1001]) + block(lines[1001...])
        #expect(
            try streamed(blocks + block([]), StreamDecoder().unpacking) { try $0.lines([Int].self, from: $1) }
                == StreamResult(records))
        #expect(
            streamed(blocks, StreamDecoder().unpacking) { try $0.lines([Int].self, from: $1) }
                == StreamResult(records, .other("JSONIOError")))
        let error = errorOf { try StreamDecoder().unpacking.lines([Int].self, from: .data(Data(blocks))).collect() }
        #expect("\(error!)".contains("the end block of BGZF is missing"))
    }

    @Test func progressCountsCompressedBytes() throws {
        let (archive, folder, seen) = (try gzip(lines), ScratchFolder(), Recorder<DecodingProgress>())
        let decoder = StreamDecoder().unpacking.shrunk(chunk: 100, threads: true).with { $0.onProgress = seen.add }
        #expect(try decoder.lines([Int].self, from: .file(folder.file(archive))).collect() == records)
        #expect(seen.all.count > 5 && seen.all.allSatisfy { $0.totalBytes == archive.count })
        #expect(seen.all.last?.bytesRead == archive.count)
    }

    @Test(.timeLimit(.minutes(10))) func whatAWriterFlushesCanBeReadAtOnce() throws {
        try expectEachFlushToArrive(of: records, through: JSONDestination.gzipFile)
    }

    @Test func theWriterCompresses() throws {
        var random = SeededRandom(1)
        let (folder, numbers) = (ScratchFolder(), (0..<40_000).map { _ in random.int(0...Int.max) })
        let url = folder.url.appendingPathComponent("out.gz")
        let writer = try RecordWriter(to: .gzipFile(url), format: .lines)
        for number in numbers { try writer.append(number) }
        #expect(!folder.names.contains("out.gz"))
        try writer.finish()
        #expect(try gzip([UInt8](Data(contentsOf: url)), "-d") == numbers.map { "\($0)\n" }.joined().bytes)
        #expect(try StreamDecoder().unpacking.lines(Int.self, from: .file(url)).collect() == numbers)
    }
    #else
    @Test func withoutTheTraitTheErrorNamesIt() throws {
        let error = errorOf { try StreamDecoder().lines([Int].self, from: .data(Data(gzip(lines)))).collect() }
        #expect(error?.syntax?.kind == .compressed && "\(error!)".contains("trait Gzip"))
        let folder = ScratchFolder()
        #expect(
            "\(errorOf { try RecordWriter(to: .gzipFile(folder.url.appendingPathComponent("a"))) }!)".contains(
                "trait Gzip"))
    }
    #endif

    @Test(arguments: [("BZh9", "bzip2", "bzcat"), ("PK\u{3}\u{4}", "zip", "unzip -p"), ("\u{FD}7zXZ", "xz", "xzcat")])
    func otherFormatsAreNamedWithTheirCommands(start: String, name: String, command: String) {
        let data = Data(start.unicodeScalars.map { UInt8($0.value) })
        let error = errorOf { try StreamDecoder().decode(Int.self, from: data) }
        #expect(error?.syntax?.kind == .compressed)
        #expect("\(error!)".contains("this is \(name) data") && "\(error!)".contains("\(command) FILE"))
    }

    @Test(arguments: ["a", "2024.jsonl", "null.json"]) func tarIsNamedAndNeverTakenForLines(name: String) throws {
        let folder = ScratchFolder()
        _ = folder.file(lines, named: name)
        let tar = try output(of: ["tar", "-cf", "-", "-C", folder.url.path, name], for: [])
        var inputs = [tar]
        #if LINKS_ZLIB
        inputs.append(try gzip(tar))
        #endif
        for bytes in inputs {
            for decoder in [StreamDecoder.lenient, .lenient.shrunk()] {
                let error = errorOf { try decoder.lines([Int].self, from: .file(folder.file(bytes))).next() }
                #expect("\(error!)".contains("this is tar data") && "\(error!)".contains("tar -xOf FILE"))
            }
        }
        let text = String(repeating: "x", count: 256) + "ustar"
        #expect(try StreamDecoder().values(String.self, from: .string("\"\(text)\"")).collect() == [text])
    }
}

func expectEachFlushToArrive(of records: [[Int]], through destination: (URL) -> JSONDestination) throws {
    let (reader, pipe) = makePipe()
    let writer = try RecordWriter(
        to: destination(URL(fileURLWithPath: "/dev/fd/\(pipe.fileDescriptor)")), format: .lines)
    let stream = try StreamDecoder().shrunk(chunk: 64, threads: true).lines([Int].self, from: .fileHandle(reader))
    for record in records {
        try writer.append(record)
        try writer.flush()
        #expect(try stream.next() == record)
    }
    try writer.finish()
    try pipe.close()
    #expect(try stream.next() == nil)
}
