import Foundation
import Testing

@testable import StreamDecode

@Suite struct ChangingFileTests {
    private let folder = ScratchFolder()

    private func lines(_ version: Int, _ count: Int) -> [UInt8] {
        (0..<count).flatMap { "[\(1000 + $0),\(version)]\n".bytes }
    }

    /// Streams 100 lines of version 1, and lets `change` at the file after each.
    private func stream(threads: Bool, change: (FileHandle, _ linesRead: Int) throws -> Void) throws -> StreamResult<
        [Int]
    > {
        let file = folder.file(lines(1, 100))
        try FileManager.default.setAttributes(
            [.modificationDate: Date(timeIntervalSinceNow: -60)], ofItemAtPath: file.path)
        let handle = try FileHandle(forUpdating: file)
        var found = StreamResult<[Int]>([])
        do {
            try StreamDecoder.lenient.shrunk(chunk: 40, threads: threads).lines([Int].self, from: .file(file)).forEach {
                found.records.append($0)
                try change(handle, found.records.count)
            }
        } catch let error as JSONIOError where error.kind == .changed {
            found.failure = Failure(error)
        }
        return found
    }

    @Test(arguments: [60, 100, 101, 300], [false, true]) func noRecordOfARewrittenFileIsHandedOver(
        count: Int, threads: Bool
    ) throws {
        let found = try stream(threads: threads) { handle, linesRead in
            guard linesRead == 20 else { return }
            try handle.truncate(atOffset: 0)
            try handle.write(contentsOf: lines(2, count))
        }
        #expect(found.failure != nil && found.records.allSatisfy { $0[1] == 1 })
    }

    @Test func oneChangedByteFarBehindIsNoticed() throws {
        let found = try stream(threads: false) { handle, linesRead in
            guard linesRead == 70 else { return }
            var rewritten = lines(1, 100) + lines(2, 5)
            rewritten[6 + 9 * 30] = UInt8(ascii: "2")
            try handle.write(contentsOf: rewritten)
        }
        #expect(found.failure != nil && found.records.count < 80)
    }

    @Test(arguments: [false, true]) func aFileThatOnlyGrowsIsFollowed(threads: Bool) throws {
        let found = try stream(threads: threads) { handle, linesRead in
            guard linesRead <= 200 else { return }
            try handle.seekToEnd()
            try handle.write(contentsOf: lines(2, 1))
        }
        #expect(found.failure == nil && found.records.count == 300)
    }

    @Test func aDigestDoesNotDependOnThePieces() {
        var random = SeededRandom(3)
        let bytes = (0..<500).map { _ in UInt8(random.int(0...255)) }
        func digest(_ pieces: [[UInt8]]) -> Digest {
            pieces.reduce(into: Digest()) { digest, piece in piece.withBytes { digest.add($0) } }
        }
        #expect([1, 7, 33, 100].allSatisfy { digest(random.split(bytes, longest: $0)) == digest([bytes]) })
        for place in bytes.indices {
            var changed = bytes
            changed[place] ^= 0x80
            #expect(digest([changed]) != digest([bytes]))
        }
    }
}

@Suite struct SystemCallTests {
    #if FULL_FOUNDATION
    @Test func aStreamThatIsUsedUpOrClosedIsAnError() throws {
        let source = JSONSource.inputStream(InputStream(data: Data("1".utf8)))
        #expect(try StreamDecoder().decode(Int.self, from: source) == 1)
        #expect((errorOf { try StreamDecoder().decode(Int.self, from: source) } as? JSONIOError)?.kind == .unreadable)
        let closed = OutputStream.toMemory()
        closed.open()
        closed.close()
        #expect((errorOf { try RecordWriter(to: .outputStream(closed)).finish() } as? JSONIOError)?.kind == .unwritable)
    }

    @Test(.timeLimit(.minutes(10))) func aSocketsTimeOutsHold() throws {
        var ends: [Int32] = [0, 0]
        try #require(socketpair(AF_UNIX, streamSocketType, 0, &ends) == 0)
        let handles = ends.map { FileHandle(fileDescriptor: $0, closeOnDealloc: true) }
        var timeOut = timeval(tv_sec: 0, tv_usec: 20_000)
        for option in [SO_RCVTIMEO, SO_SNDTIMEO] {
            try #require(setsockopt(ends[0], SOL_SOCKET, option, &timeOut, socklen_t(MemoryLayout<timeval>.size)) == 0)
        }
        try handles[1].write(contentsOf: "[1,".bytes)
        let stream = try StreamDecoder().elements(Int.self, from: .fileHandle(handles[0]))
        #expect(try stream.next() == 1)
        let writer = try RecordWriter(to: .fileHandle(handles[0]))
        for error in [errorOf(stream.next), errorOf { try writer.append(String(repeating: "a", count: 8 << 20)) }] {
            #expect(((error as? JSONIOError)?.underlyingError as? POSIXError)?.code == .ETIMEDOUT)
        }
        withExtendedLifetime(handles) {}
    }

    @Test func aDescriptorThatDoesNotBlockIsWaitedFor() throws {
        let (reader, writer) = makePipe()
        try #require(fcntl(reader.fileDescriptor, F_SETFL, O_NONBLOCK) == 0)
        Thread.detachNewThread {
            usleep(20_000)
            try? writer.write(contentsOf: "[7]".bytes)
            try? writer.close()
        }
        #expect(try StreamDecoder().decode([Int].self, from: .fileHandle(reader)) == [7])
    }

    @Test func wrappedNumbersStayNumbers() throws {
        let one = NSNumber(value: 1)
        let object: [Any] = [
            Optional(one) as Any, Optional(Optional(NSNumber(value: 0))) as Any, AnyHashable(1),
            Optional(NSNumber(value: true)) as Any,
            [one, nil] as [NSNumber?], ["a": one] as [String: NSNumber?], Optional(Optional(Float(0.1))) as Any,
        ]
        #expect(
            try StreamDecoder().decode(JSONValue.self, from: .object(object)).description
                == #"[1,0,1,true,[1,null],{"a":1},0.1]"#)
    }
    #endif

    @Test func theLeastQuotaOfTheControlGroupsCounts() {
        func cores(_ quotas: [String: String], group: String = "/a/b") -> Int? {
            Cores.inQuota { path in
                path == "/proc/self/cgroup"
                    ? "1:cpu:/x\n0::\(group)\n" : quotas.first { "/sys/fs/cgroup\($0.key)/cpu.max" == path }?.value
            }
        }
        #expect(cores(["/a/b": "150000 100000\n"]) == 2)
        #expect(cores(["/a/b": "max 100000\n", "/a": "400000 100000\n", "": "800000 100000\n"]) == 4)
        #expect(cores(["": "5000 100000\n"], group: "/") == 1)
        #expect(cores(["/a/b": "max 100000\n"]) == nil)
    }
}
