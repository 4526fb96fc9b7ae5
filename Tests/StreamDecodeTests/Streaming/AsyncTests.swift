import Foundation
import StreamDecode
import Testing

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

@Suite(.timeLimit(.minutes(10))) struct AsyncTests {
    @Test func chunksAreAskedForOnlyAsRecordsAreTaken() async throws {
        let asked = Recorder<Bool>()
        let endless = AsyncStream<Data> {
            asked.add(true)
            return Data("1\n2\n".utf8)
        }
        var taken = 0
        for try await _ in try StreamDecoder().lines(Int.self, from: endless) {
            taken += 1
            if taken == 5 { break }
        }
        #expect(asked.all.count == 3)
    }

    @Test func recordsComeBeforeTheSourcesError() async throws {
        var records: [Int] = []
        let stream = try StreamDecoder.lenient.values(Int.self, from: asyncSequence("1 2 3".bytes, then: Boom()))
        await #expect(throws: Boom.self) { for try await record in stream { records.append(record) } }
        await #expect(throws: Boom.self) { try await stream.collect() }
        #expect(records == [1, 2])
    }

    @Test(arguments: [false, true]) func cancellationIsNotMistakenForTheEnd(whole: Bool) async {
        let (chunks, continuation) = AsyncStream<[UInt8]>.makeStream()
        let (started, start) = AsyncStream<Void>.makeStream()
        continuation.yield("123".bytes)
        let decoder = StreamDecoder.lenient.with { $0.onProgress = { _ in start.finish() } }
        let task = Task {
            try await whole ? [decoder.decode(Int.self, from: chunks)] : decoder.lines(Int.self, from: chunks).collect()
        }
        for await _ in started {}
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
    }

    @Test func aValueBelowTheRootDoesNotWaitForTheRest() async throws {
        let (bytes, continuation) = AsyncStream<UInt8>.makeStream()
        for byte in #"{"a":[1,2,3]"#.bytes { continuation.yield(byte) }
        #expect(try await StreamDecoder().shrunk().decode([Int].self, from: bytes, at: "a") == [1, 2, 3])
    }

    @Test @MainActor func anActorCanStreamRecordsThatAreNotSendable() async throws {
        final class Plain: Decodable { let v: Int }
        var sum = 0
        for try await record in try StreamDecoder().elements(
            Plain.self, from: asyncSequence([#"[{"v":1},{"v":2}]"#.bytes]))
        { sum += record.v }
        sum += try await StreamDecoder().decode(Plain.self, from: asyncSequence([#"{"v":4}"#.bytes])).v
        #expect(sum == 7)
    }

    @Test func aDownloadYieldsItsFirstRecordBeforeTheServerSendsTheLast() async throws {
        final class Delegate: NSObject, URLSessionDataDelegate, Sendable {
            let decoder = StreamDecoder().pushElements(Box<Int>.self, at: "rows")
            let output: AsyncThrowingStream<Box<Int>, any Error>.Continuation

            init(output: AsyncThrowingStream<Box<Int>, any Error>.Continuation) { self.output = output }

            func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
                do { for record in try decoder.feed(data) { output.yield(record) } } catch {
                    output.finish(throwing: error)
                }
            }

            func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
                output.finish(throwing: error ?? errorOf(decoder.lastRecords))
            }
        }
        let server = try LoopbackServer(firstPart: #"{"rows":[{"v":1}"#, lastPart: #",{"v":2}]}"#)
        let (records, output) = AsyncThrowingStream<Box<Int>, any Error>.makeStream()
        let configuration = URLSessionConfiguration.ephemeral
        // The other tests can keep this one from running for minutes.
        configuration.timeoutIntervalForRequest = 600
        configuration.connectionProxyDictionary = [:]
        let session = URLSession(configuration: configuration, delegate: Delegate(output: output), delegateQueue: nil)
        session.dataTask(with: server.url).resume()
        var values: [Int] = []
        for try await record in records {
            values.append(record.v)
            // The server holds the last part back until here.
            server.sendLastPart()
        }
        session.finishTasksAndInvalidate()
        #expect(values == [1, 2])
    }

    @Test(.timeLimit(.minutes(10))) func idlePipesDoNotKeepAFileFromBeingRead() async throws {
        let (folder, pipe) = (ScratchFolder(), makePipe())
        let idle = URL(fileURLWithPath: "/dev/fd/\(pipe.reader.fileDescriptor)")
        let waiting = (0..<300).map { _ in
            Task { try await StreamDecoder().lines(Int.self, from: FileChunks(idle)).collect() }
        }
        try await Task.sleep(nanoseconds: 200_000_000)
        #expect(
            try await StreamDecoder().lines(Int.self, from: FileChunks(folder.file("1\n2".bytes))).collect() == [1, 2])
        for task in waiting { task.cancel() }
        for task in waiting { await #expect(throws: CancellationError.self) { try await task.value } }
        withExtendedLifetime((folder, pipe)) {}
    }
}
