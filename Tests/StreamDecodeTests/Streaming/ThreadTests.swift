import Foundation
import StreamDecode
import Testing

@Suite struct ThreadTests {
    private struct Witness: Decodable, Sendable {
        let thread = Thread.current.hash

        init(from decoder: any Decoder) {}
    }

    let json =
        "["
        + (0..<3000).map { $0 % 7 == 0 ? #"{"v":"\#($0)"}"# : $0 % 11 == 0 ? "5" : #"{"v":\#($0)}"# }.joined(
            separator: ",") + ",?"

    @Test func parallelRecordsRepairsAndErrorsKeepTheirOrder() {
        func trace(_ open: (StreamDecoder) throws -> DecodedStream<Box<Int>>) -> [String] {
            let seen = Recorder<String>()
            let decoder = StreamDecoder.lenient.shrunk(chunk: 200).with { $0.onRepair = { seen.add($0.description) } }
            let error = errorOf { try open(decoder).forEach { seen.add("\($0)") } }
            return seen.all + ["\(error?.syntax?.byteOffset ?? -1)"]
        }
        let expected = trace { try $0.elements(Box<Int>.self, from: .string(json)) }
        let isEqual = trace { try $0.parallelElements(Box<Int>.self, from: .string(json)) } == expected
        #expect(isEqual)
        #expect(expected.count > 3000)
    }

    @Test func withParseAheadUserCodeStaysOnTheCallersThread() throws {
        let threads = Recorder<Int>()
        let decoder = StreamDecoder().shrunk(chunk: 200, threads: true).with {
            $0.onProgress = { _ in threads.add(Thread.current.hash) }
        }
        let witnesses = try decoder.decode([Witness].self, from: .string(json.dropLast() + "0]"))
        #expect(Set(witnesses.map(\.thread) + threads.all) == [Thread.current.hash])
    }

    @Test func aDroppedParallelStreamDoesNotFinishItsRuns() throws {
        struct Slow: Decodable, Sendable {
            static let waiting = DispatchSemaphore(value: 0)
            static let built = Recorder<Int>()

            static func awaitWorker() {
                #expect(waiting.wait(timeout: .now() + 300) == .success)
                waiting.signal()
            }

            /// The first two runs are quick. After them, each record takes a worker a while.
            init(from decoder: any Decoder) throws {
                guard try decoder.singleValueContainer().decode(Int.self) == 2 else { return }
                // Otherwise the caller could build all the runs itself, which would leave nothing to stop.
                guard Thread.current.name == "StreamDecode" else {
                    Self.awaitWorker()
                    return
                }
                Self.built.add(0)
                Self.waiting.signal()
                usleep(50_000)
            }
        }
        let json = "[" + String(repeating: "1,", count: 999) + String(repeating: "2,", count: 10_000) + "2]"
        var stream = Optional(try StreamDecoder().shrunk(chunk: 1000).parallelElements(Slow.self, from: .string(json)))
        for _ in 0..<600 { _ = try stream?.next() }
        Slow.awaitWorker()
        let before = Slow.built.all.count
        #expect(before > 0)
        stream = nil
        // Each of the two workers was in a run of 500.
        #expect(Slow.built.all.count - before < 100)
    }

    #if FULL_FOUNDATION
    @Test func anInputStreamIsReadAheadForTheThreads() throws {
        let read = Recorder<Int>()
        let decoder = StreamDecoder().shrunk(chunk: 100).with { $0.onProgress = { read.add($0.bytesRead) } }
        let data = Data(("[" + String(repeating: "1,", count: 5000) + "1]").utf8)
        let stream = try decoder.parallelElements(Int.self, from: .inputStream(InputStream(data: data)))
        for _ in 0..<60 { _ = try stream.next() }
        #expect(read.all.last == 1000)
        #expect(try stream.collect().count == 4941)
    }
    #endif

    #if os(Linux)
    /// In a process of its own, where no other test starts threads.
    @Test func threadsStartOnlyForLargeInputAndEndWithTheirStream() async {
        await #expect(processExitsWith: .success) {
            func threadCount() throws -> Int {
                try FileManager.default.contentsOfDirectory(atPath: "/proc/self/task").count {
                    (try? String(contentsOfFile: "/proc/self/task/\($0)/comm", encoding: .utf8)) == "StreamDecode\n"
                }
            }
            // A thread names itself just after it starts, and leaves /proc just after it is joined.
            func settles(at expected: Int) async throws -> Bool {
                for _ in 0..<500 where try threadCount() != expected {
                    try await Task.sleep(for: .milliseconds(10))
                }
                return try threadCount() == expected
            }
            let source = { JSONSource.string("[" + String(repeating: "1,", count: 5000) + "1]") }
            let small = try StreamDecoder().elements(Int.self, from: source())
            #expect(try small.next() == 1)
            let builtIn = try StreamDecoder().with { $0.parser = .builtIn }.elements(
                String.self,
                from: .string("[" + String(repeating: "\"\(String(repeating: "a", count: 1000))\",", count: 9000) + "]")
            )
            for _ in 0..<2000 { _ = try builtIn.next() }
            #expect(try threadCount() == 0)
            let decoder = StreamDecoder().shrunk(chunk: 100, threads: true)
            var streams = [
                try decoder.elements(Int.self, from: source()),
                try decoder.parallelElements(Int.self, from: source()),
            ]
            for _ in 0..<500 { _ = try streams.map { try $0.next() } }
            #expect(try await settles(at: 3))
            _ = try streams[0].collect()
            #expect(try await settles(at: 2))
            streams = []
            #expect(try await settles(at: 0))
        }
    }
    #endif
}
