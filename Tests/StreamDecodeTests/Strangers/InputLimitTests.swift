import Foundation
import StreamDecode
import Testing

struct InputLimitTests {
    private let lines = (0..<50).map { "[\($0)]\n" }.joined().bytes

    private func limited(_ bytes: Int) -> StreamDecoder {
        StreamDecoder().unpacking.with { $0.limits.maxInputBytes = bytes }
    }

    @Test(arguments: [0, 1, 3, 4, 39, 239]) func theRecordsBeforeTheLimitArriveAndThenTheError(limit: Int) async throws
    {
        var inputs = [lines, [UInt8](String(decoding: lines, as: UTF8.self).data(using: .utf16LittleEndian)!)]
        #if LINKS_ZLIB
        inputs.append(try gzip(lines))
        #endif
        let whole = lines.prefix(limit).count { $0 == 0x0A }
        let expected = StreamResult((0..<whole).map { [$0] }, .syntax(.inputTooLarge))
        for bytes in inputs {
            #expect(streamed(bytes, limited(limit)) { try $0.lines([Int].self, from: $1) } == expected)
            #expect(streamed(bytes, limited(limit)) { try $0.parallelLines([Int].self, from: $1) } == expected)
            var random = SeededRandom(limit)
            let records = Records.lines([Int].self).map { "\($0)" }
            for (name, found) in await Delivery.ofEveryStream(records, bytes, limited(limit), random: &random) {
                #expect(found.records.count == whole, "\(name)")
                #expect(found.error?.hasPrefix("inputTooLarge  \(whole + 1) ") == true, "\(name): \(found)")
                #expect(found.error?.hasSuffix(" \(limit)") == true, "\(name): \(found)")
            }
        }
    }

    @Test func aDocumentMayBeJustAsLongAsTheLimit() async throws {
        #expect(await fromEverySource([Int].self, "[1,22]", limited(6)).value == [1, 22])
        #expect(await fromEverySource([Int].self, "[1,22] ", limited(6)).failure == .syntax(.inputTooLarge))
        #expect(await fromEverySource(Int.self, "1234567", limited(6)).failure == .syntax(.inputTooLarge))
        #expect(errorOf { try limited(3).decode([Int].self, from: .object([1, 2])) }?.syntax?.kind == .inputTooLarge)
        #expect(errorOf { try limited(3).events(from: .string("[1,2]")).collect() }?.syntax?.kind == .inputTooLarge)
        #expect(errorOf { try limited(3).partial([Int].self).feed("[1,2]") }?.syntax?.kind == .inputTooLarge)
        let events = JSONSource.string("data: 1\n\ndata: 2\n\n")
        let found = StreamResult { try limited(12).stream(Records.serverSentEvents().map(\.data), from: events) }
        #expect(found == StreamResult(["1"], .syntax(.inputTooLarge)))
        // Lines that end in carriage returns are read a second time, which must not count.
        #expect(
            streamed("1\r2\r3\r", limited(6)) { try $0.parallelLines(Int.self, from: $1) } == StreamResult([1, 2, 3]))
    }

    #if LINKS_ZLIB
    @Test func aBombIsRefusedAfterLittleOfIt() throws {
        let member = try gzip(Array(repeating: UInt8(ascii: " "), count: 1 << 20))
        let (bomb, seen) = (Data(repeatElement(member, count: 5000).joined()), Recorder<DecodingProgress>())
        let decoder = limited(1 << 20).with { $0.onProgress = seen.add }
        #expect(errorOf { try decoder.decode([Int].self, from: bomb) }?.syntax?.kind == .inputTooLarge)
        #expect(try #require(seen.all.last).bytesRead < bomb.count / 10)
    }

    @Test func onlyFilesAreUnpackedUnasked() async throws {
        let (archive, folder) = (try gzip("[1]".bytes), ScratchFolder())
        let file = folder.file(archive)
        func socket() throws -> JSONSource {
            var ends: [Int32] = [0, 0]
            #if canImport(Glibc)
            try #require(socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0, &ends) == 0)
            #else
            try #require(socketpair(AF_UNIX, SOCK_STREAM, 0, &ends) == 0)
            #endif
            let handles = ends.map { FileHandle(fileDescriptor: $0, closeOnDealloc: true) }
            try handles[0].write(contentsOf: archive)
            try handles[0].close()
            return .fileHandle(handles[1])
        }
        let rest = try #require(try StreamDecoder().elements(Int.self, from: .file(file)).remainder)
        for setting in [Decompression.files, .always, .never] {
            let decoder = StreamDecoder().with { $0.decompression = setting }
            let calls: [(isFile: Bool, () async throws -> [Int])] = [
                (true, { try decoder.decode([Int].self, from: .file(file)) }),
                (true, { try decoder.decode([Int].self, from: .pipe(archive)) }),
                (true, { try decoder.elements(Int.self, from: .part(rest, of: file)).collect() }),
                (true, { try await decoder.decode([Int].self, from: FileChunks(file)) }),
                (false, { try decoder.decode([Int].self, from: Data(archive)) }),
                (false, { try decoder.decode([Int].self, from: archive) }),
                (false, { try decoder.decode([Int].self, from: .stream(Data(archive))) }),
                (false, { try decoder.decode([Int].self, from: socket()) }),
                (false, { try await decoder.decode([Int].self, from: asyncSequence([archive])) }),
                (false, { try await decoder.decode([Int].self, from: asyncSequence(archive)) }),
                (false, { try decoder.pushElements(Int.self).feed(archive) }),
            ]
            for (number, (isFile, call)) in calls.enumerated() {
                let isUnpacked = setting == .always || setting == .files && isFile
                #expect(
                    await Outcome(awaiting: call) == (isUnpacked ? .value([1]) : .failure(.syntax(.compressed))),
                    "\(setting) \(number)")
            }
        }
        let error = try #require(errorOf { try StreamDecoder().decode([Int].self, from: archive) })
        #expect(JSONDiagnostic(error).hint?.contains("set decompression to .always") == true)
    }
    #endif
}
