import Foundation
import StreamDecode
import Testing

struct ZstdTests {
    private let skippable: [UInt8] = [0x5B, 0x2A, 0x4D, 0x18, 2, 0, 0, 0, 1, 2]

    #if LINKS_ZSTD
    private let lines = (0..<300).map { "[\($0 * 7919 % 1000),\($0)]\n" }.joined().bytes
    private let records = (0..<300).map { [$0 * 7919 % 1000, $0] }
    private let damaged = Failure.other("JSONIOError")

    private func zstd(_ bytes: some Sequence<UInt8>, _ options: String...) throws -> [UInt8] {
        try output(of: ["zstd", "-qc"] + options, for: Array(bytes))
    }

    private func read(_ archive: [UInt8], _ decoder: StreamDecoder = .lenient.unpacking) -> StreamResult<[Int]> {
        let found = streamed(archive, decoder) { try $0.lines([Int].self, from: $1) }
        #expect(streamed(archive, decoder) { try $0.parallelLines([Int].self, from: $1) } == found)
        return found
    }

    @Test func everySourceAndCallRecognisesIt() async throws {
        let archive = try zstd(lines)
        #expect(read(archive) == StreamResult(records))
        #expect(
            try await StreamDecoder().unpacking.values([Int].self, from: asyncSequence(archive)).collect() == records)
        let push = StreamDecoder().unpacking.pushLines([Int].self)
        #expect(try archive.flatMap { try push.feed([$0]) } + push.lastRecords() == records)
        #expect(
            try await fromEverySource([Int].self, zstd(#"{"a":[1,2],"b":3}"#.bytes), StreamDecoder().unpacking, at: "a")
                .value == [1, 2])
        #expect(try await fromEverySource(Int.self, zstd([]), StreamDecoder().unpacking).failure == .syntax(.empty))
        #expect(
            try await fromEverySource(Int.self, zstd(zstd("1".bytes)), StreamDecoder().unpacking).failure
                == .syntax(.compressed))
    }

    @Test func framesFollowOneAnother() throws {
        let frames = try [
            skippable, zstd(lines[..<1001]), zstd([]), skippable, zstd(lines[1001...], "--no-check"), skippable,
        ]
        #expect(read(frames.flatMap { $0 }) == StreamResult(records))
    }

    @Test func aCutOrCorruptArchiveIsAnErrorAfterItsRecords() throws {
        let (first, second) = try (zstd(lines), zstd(lines))
        for length in [1, 5, second.count / 2] {
            #expect(read(first + second[..<length]) == StreamResult(records, damaged))
        }
        #expect(read(first.dropLast()) == StreamResult(records, damaged))
        #expect(read(first + skippable.dropLast()) == StreamResult(records, damaged))
        var wrongSum = first
        wrongSum[first.count - 2] ^= 1
        #expect(read(wrongSum) == StreamResult(records, damaged))
        let error = errorOf {
            try StreamDecoder().unpacking.lines([Int].self, from: .data(Data(first + "junk.".bytes))).collect()
        }
        #expect("\(error!)" == "The zstd data is whole, but other bytes follow it at byte \(first.count).")
    }

    @Test func theWindowHasALimit() throws {
        let archive = try zstd(lines, "--long=31")
        #expect(try StreamDecoder().unpacking.lines([Int].self, from: .data(Data(archive))).collect() == records)
        let decoder = StreamDecoder().unpacking.with { $0.limits.maxZstdWindowBytes = (2 << 30) - 1 }
        let error = errorOf { try decoder.lines([Int].self, from: .data(Data(archive))).collect() }
        #expect(error is JSONIOError && "\(error!)".contains("limits.maxZstdWindowBytes"))
    }

    @Test func whatExpandsWithoutEndMeetsTheLimitsOfText() throws {
        let frame = try zstd(repeatElement(UInt8(ascii: "a"), count: 1 << 20))
        let bomb = try zstd("[\"".bytes) + repeatElement(frame, count: 20_000).joined()
        let decoder = StreamDecoder().unpacking.with { $0.limits.maxTokenBytes = 1 << 20 }
        #expect(
            errorOf { try decoder.elements(String.self, from: .data(Data(bomb))).next() }?.syntax?.kind
                == .tokenTooLarge
        )
    }

    @Test func aStreamResumesAndCountsCompressedBytes() throws {
        let (archive, folder, seen) = (try zstd(lines), ScratchFolder(), Recorder<DecodingProgress>())
        let (url, decoder) = (folder.file(archive), StreamDecoder().unpacking.shrunk(chunk: 100, threads: true))
        let batches = try decoder.lines([Int].self, from: .file(url)).batches(of: 120)
        let first = try #require(try batches.next())
        let rest = try decoder.with { $0.onProgress = seen.add }
            .lines([Int].self, from: .part(#require(batches.remainder), of: url))
        #expect(try first + rest.collect() == records)
        #expect(seen.all.last?.bytesRead == archive.count && seen.all.last?.totalBytes == archive.count)
    }

    @Test(.timeLimit(.minutes(10))) func whatAWriterFlushesCanBeReadAtOnce() throws {
        try expectEachFlushToArrive(of: records, through: JSONDestination.zstdFile)
    }

    @Test func theWriterCompresses() throws {
        var random = SeededRandom(1)
        let (folder, numbers) = (ScratchFolder(), (0..<40_000).map { _ in random.int(0...Int.max) })
        let url = folder.url.appendingPathComponent("out.zst")
        try StreamEncoder().encode(numbers, to: .zstdFile(url))
        let archive = [UInt8](try Data(contentsOf: url))
        #expect(try zstd(archive, "-t") == [])
        #expect(try JSONDecoder().decode([Int].self, from: Data(zstd(archive, "-d"))) == numbers)
        #expect(try StreamDecoder().unpacking.decode([Int].self, from: .file(url)) == numbers)
    }
    #else
    @Test func withoutTheTraitTheErrorNamesIt() async {
        for start in [[0x28, 0xB5, 0x2F, 0xFD], skippable] {
            #expect(await fromEverySource(Int.self, start).failure == .syntax(.compressed))
            #expect("\(errorOf { try StreamDecoder().decode(Int.self, from: Data(start)) }!)".contains("trait Zstd"))
        }
        let folder = ScratchFolder()
        let error = errorOf { try RecordWriter(to: .zstdFile(folder.url.appendingPathComponent("a"))) }
        #expect("\(error!)".contains("trait Zstd"))
    }
    #endif

    @Test func textThatStartsLikeASkippableFrameIsText() async {
        #expect(await fromEverySource([Int].self, "[*M]").failure == .syntax(.unexpectedCharacter))
    }
}
