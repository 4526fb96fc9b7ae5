import Foundation
import StreamDecode
import Testing

@Suite struct ConcurrencyTests {
    private let folder = ScratchFolder()

    @Test func aFaultComesAfterTheShortBatch() async throws {
        #expect(
            streamed("[1,2,3,4,5]") { try $0.elements(Int.self, from: $1).batches(of: 2) }
                == StreamResult([[1, 2], [3, 4], [5]]))
        #expect(
            streamed("[1,2]") { try $0.parallelElements(Int.self, from: $1).batches(of: 0) }
                == StreamResult([[1], [2]]))
        #expect(streamed("[]") { try $0.elements(Int.self, from: $1).batches(of: .max) } == StreamResult([]))
        #expect(
            streamed("[1,2,3,?") { try $0.elements(Int.self, from: $1).batches(of: 2) }
                == StreamResult([[1, 2], [3]], .syntax(.unexpectedCharacter)))
        for (text, failure) in [("[1,2,3,", Boom() as (any Error)?), ("[1,2,3,?", nil)] {
            var batches = try StreamDecoder().elements(Int.self, from: asyncSequence(text.bytes, then: failure))
                .batches(of: 2).makeAsyncIterator()
            #expect(try await [batches.next(), batches.next()] == [[1, 2], [3]])
            await #expect(throws: (any Error).self) { try await batches.next() }
        }
    }

    @Test func aFileIsReadWithAwait() async throws {
        let file = folder.file((0..<100_000).map { "\($0)\n" }.joined().bytes)
        #expect(try await StreamDecoder().lines(Int.self, from: FileChunks(file)).collect() == Array(0..<100_000))
        #expect(try await StreamDecoder().decode(Int.self, from: FileChunks(folder.file("7".bytes))) == 7)
        await #expect(throws: JSONIOError.self) {
            try await StreamDecoder().decode(Int.self, from: FileChunks(folder.url.appendingPathComponent("missing")))
        }
    }

    /// More readers wait than the cooperative pool has threads.
    @Test(.timeLimit(.minutes(10))) func readersThatWaitBlockNoTaskAndCanBeCancelled() async throws {
        let pipes = (0..<ProcessInfo.processInfo.activeProcessorCount + 2).map { _ in makePipe() }
        let (arrivals, arrive) = AsyncStream.makeStream(of: Int.self)
        let tasks = try pipes.map { reader, writer in
            try writer.write(contentsOf: "1\n".bytes)
            let chunks = FileChunks(URL(fileURLWithPath: "/dev/fd/\(reader.fileDescriptor)"))
            return Task {
                for try await number in try StreamDecoder().lines(Int.self, from: chunks) { arrive.yield(number) }
            }
        }
        #expect(await arrivals.prefix(pipes.count).reduce(0, +) == pipes.count)
        for task in tasks {
            task.cancel()
            await #expect(throws: CancellationError.self) { try await task.value }
        }
        withExtendedLifetime(pipes) {}
    }

    @Test(.timeLimit(.minutes(10))) func aCancelledReaderTakesNothingFromANamedPipe() async throws {
        let pipe = folder.url.appendingPathComponent("pipe")
        #expect(mkfifo(pipe.path, 0o600) == 0)
        let chunks = FileChunks(pipe)
        let abandoned = Task { try await StreamDecoder().lines(Int.self, from: chunks).collect() }
        try await Task.sleep(for: .milliseconds(20))
        abandoned.cancel()
        await #expect(throws: CancellationError.self) { try await abandoned.value }
        // Open for both, it neither waits for a reader nor ever ends.
        let writer = try FileHandle(forUpdating: pipe)
        try writer.write(contentsOf: "1\n2\n".bytes)
        var lines = try StreamDecoder().lines(Int.self, from: chunks).makeAsyncIterator()
        #expect(try await [lines.next(), lines.next()] == [1, 2])
        try writer.close()
    }

    @Test func anActorHandsAStreamOut() async throws {
        actor Store {
            let url: URL
            var decoder = StreamDecoder()

            init(url: URL) { self.url = url }
            func numbers() throws -> DecodedStream<Int> { try decoder.lines(Int.self, from: .file(url)) }
            func awaited() throws -> AsyncDecodedStream<Int> { try decoder.lines(Int.self, from: FileChunks(url)) }
        }
        let store = Store(url: folder.file((1...20_000).map { "\($0)\n" }.joined().bytes))
        #expect(try await store.awaited().collect().count == 20_000)
        let stream = try await store.numbers()
        async let first = stream.collect()
        async let second = stream.collect()
        #expect(try await (first + second).sorted() == Array(1...20_000))
    }
}
