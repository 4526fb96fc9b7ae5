import Foundation
import Testing

@testable import StreamDecode

private struct Stored: Decodable, @unchecked Sendable {
    let decoder: any Decoder

    init(from decoder: any Decoder) { self.decoder = decoder }

    var session: Session? { Node(decoder)?.session }
}

@Suite struct ReentryTests {
    private let refusals = Recorder<Bool>()

    private func isRefusal(_ error: (any Error)?) -> Bool {
        (error as? JSONIOError)?.kind == .reentrantCall
    }

    private func note(_ body: () throws -> Any?) { refusals.add(isRefusal(errorOf(body))) }
    private var wereAllRefused: Bool { Set(refusals.all) == [true] }

    @Test func aPushDecoderRefusesCallsFromItsCallbacks() throws {
        let push = Late<PushDecoder<Int>>()
        let meddle = { @Sendable in
            note { try push.value?.feed("9,".bytes) }
            note { try push.value?.lastRecords() }
        }
        push.value = StreamDecoder.lenient.with {
            ($0.onProgress, $0.onRepair) = ({ _ in meddle() }, { _ in meddle() })
        }
        .pushElements(Int.self)
        defer { push.value = nil }
        #expect(try push.value?.feed(#"[1,"2",3]"#.bytes) == [1, 2, 3] && push.value?.lastRecords() == [])
        #expect(wereAllRefused)
    }

    @Test(arguments: 0..<3) func aStreamRefusesCallsFromItsCallbacks(kind: Int) throws {
        let next = Late<() throws -> Any?>()
        defer { next.value = nil }
        let decoder = StreamDecoder.lenient.shrunk().with {
            $0.onProgress = { _ in note { try next.value?() } }
            $0.onRepair = { _ in note { try next.value?() } }
        }
        func count<Element>(_ stream: DecodedStream<Element>) throws -> Int {
            next.value = stream.next
            return try stream.collect().count
        }
        let source = JSONSource.string(#"[1,"2",3]"#)
        switch kind {
        case 0: #expect(try count(decoder.elements(Int.self, from: source)) == 3)
        case 1: #expect(try count(decoder.parallelElements(Int.self, from: source)) == 3)
        default: #expect(try count(decoder.events(from: source)) == 5)
        }
        #expect(wereAllRefused)
    }

    @Test @MainActor func anAsyncStreamRefusesASecondCallWhileOneWaits() async throws {
        let (asked, ask) = AsyncStream<Void>.makeStream()
        let (answers, answer) = AsyncStream<[UInt8]>.makeStream()
        let chunks = AsyncStream<[UInt8]> {
            ask.finish()
            return await answers.first { _ in true }
        }
        let stream = try StreamDecoder().lines(Int.self, from: chunks)
        let first = Task { try await stream.collect() }
        for await _ in asked {}
        let error = await #expect(throws: JSONIOError.self) { try await stream.collect() }
        #expect(isRefusal(error))
        answer.yield("1\n".bytes)
        answer.finish()
        #expect(try await first.value == [1])
    }

    @Test func aStoredDecoderCannotReadFromInsideARead() throws {
        struct Model: Decodable {
            static let key = CodingUserInfoKey(rawValue: "late")!
            let last: Int

            init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: DynamicKey.self)
                let late = decoder.userInfo[Self.key] as! Late<KeyedDecodingContainer<DynamicKey>>
                late.value = container
                defer { late.value = nil }
                last =
                    try container.decode([Int].self, forKey: "first").count + container.decode(Int.self, forKey: "last")
            }
        }
        let late = Late<KeyedDecodingContainer<DynamicKey>>()
        let decoder = StreamDecoder().shrunk().with {
            $0.userInfo[Model.key] = late
            $0.onProgress = { _ in
                if let container = late.value { note { try container.decode(Int.self, forKey: "none") } }
            }
        }
        #expect(try decoder.decode(Model.self, from: .string(#"{"first":[1,2,3,4,5],"last":2}"#)).last == 7)
        #expect(wereAllRefused)
    }

    @Test func aCopyOfAnUnkeyedContainerCannotEither() throws {
        enum Steps: Script {
            static let late = Late<any UnkeyedDecodingContainer>()

            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                var container = try decoder.unkeyedContainer()
                late.value = container
                defer { late.value = nil }
                while !container.isAtEnd { log.append(try container.decode(String.self)) }
            }
        }
        let decoder = StreamDecoder().shrunk().with {
            $0.onProgress = { _ in if var copy = Steps.late.value { note { try copy.decode(String.self) } } }
        }
        #expect(
            try decoder.decode(Scripted<Steps>.self, from: .string(#"["first","second"]"#)).log == ["first", "second"])
        #expect(refusals.all.contains(true))
    }

    @Test func aRecordThatFinishesItsWriterIsNotSilentlyLost() throws {
        struct Finisher: Encodable {
            let writer: RecordWriter
            func encode(to encoder: any Encoder) throws {
                try writer.finish()
                try 1.encode(to: encoder)
            }
        }
        let writer = try RecordWriter(to: .file(URL(fileURLWithPath: "/dev/null")))
        #expect((errorOf { try writer.append(Finisher(writer: writer)) } as? JSONIOError)?.kind == .finished)
    }

    /// ThreadSanitizer watches the second half.
    @Test func aPushedRecordsDecoderSharesNothingWithLaterFeeds() async throws {
        let decoder = StreamDecoder.lenient.with { ($0.keyRules, $0.onRepair) = ([.ignoreCase], { _ in }) }
        let push = decoder.pushElements(Stored.self, at: "rows", keeping: ["meta"])
        let stored =
            try push.feed(#"{"meta":{"V":"2"},"rows":[{"V":"1"},"#.bytes) + [push.kept(Stored.self, at: "meta")!]
        let later = try push.feed("{},".bytes) + [push.kept(Stored?.self, at: "meta")!!]
        #expect(Set((stored + later).map { $0.session.map(ObjectIdentifier.init) }).count == 4)
        let sum = Task.detached {
            (0..<100).reduce(0) { sum, _ in sum + stored.reduce(0) { $0 + ((try? Box<Int>(from: $1.decoder).v) ?? 0) } }
        }
        for _ in 0..<100 {
            for record in try push.feed(#"{"V":"3"},"#.bytes) + [push.kept(Stored.self, at: "meta")!] {
                _ = try Box<Int>(from: record.decoder)
            }
        }
        #expect(await sum.value == 300)
    }

    @Test func parallelRecordsDecodersShareNothingWithTheThreads() throws {
        let json = "[" + String(repeating: #"{"v":"1"},"#, count: 200) + "{}]"
        let decoder = StreamDecoder.lenient.shrunk(chunk: 10).with { $0.keyRules = [.ignoreCase] }
        var (records, sum) = ([Stored](), 0)
        try decoder.parallelElements(Stored.self, from: .string(json)).forEach {
            records.append($0)
            sum += try Box<Int>(from: $0.decoder).v
        }
        #expect(sum == 200 && Set(records.map { $0.session.map(ObjectIdentifier.init) }).count >= 200)
    }
}
