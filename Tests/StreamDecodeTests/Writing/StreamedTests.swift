import Foundation
import StreamDecode
import Testing

@Suite struct StreamedTests {
    private struct Graph: Encodable {
        let version = 1
        let nodes: Streamed<Int>
        let edges: Streamed<Box<Int>>
    }

    let folder = ScratchFolder()
    private let long = String(repeating: "x", count: 20_000)

    private func inFile(_ value: some Encodable, _ encoder: StreamEncoder = StreamEncoder()) -> String {
        let file = folder.file("old".utf8, named: "out")
        let text = written {
            try encoder.encode(value, to: .file(file))
            return try Data(contentsOf: file)
        }
        #expect(folder.names == ["out"])
        if !text.hasPrefix("[") && !text.hasPrefix("{") { #expect((try? Data(contentsOf: file)) == Data("old".utf8)) }
        return text
    }

    @Test func elementsComeFromAnySourceOnce() throws {
        let records = try StreamDecoder().lines(Box<Int>.self, from: .string("{\"v\":1}\n{\"v\":2}"))
        let graph = Graph(nodes: Streamed((1...3).lazy.map { $0 * 2 }), edges: Streamed(records))
        #expect(inFile(graph) == #"{"version":1,"nodes":[2,4,6],"edges":[{"v":1},{"v":2}]}"#)
        #expect(inFile(graph) == "invalid at nodes")
        var left = [nil, 1] as [Int?]
        #expect(written { try JSONEncoder().encode(Streamed { left.popLast() }) } == "[1,null]")
        #expect(inFile(Streamed<Int> { throw Boom() }) == "\(Boom())")
    }

    @Test func textLeavesBeforeTheValueEnds() throws {
        var (count, sent) = (0, 0)
        let rows = Streamed<String> {
            count += 1
            guard count > 150 else { return long }
            sent = try sentCount()
            return nil
        }
        #expect(inFile(["a": AnyModel { try Wrapping(rows: rows).encode(to: $0) }]).utf8.count == 150 * 20_003 + 16)
        #expect(sent > 1_900_000)
    }

    private func sentCount() throws -> Int {
        try Data(contentsOf: folder.url.appendingPathComponent(#require(folder.names.first { $0 != "out" }))).count
    }

    private struct Wrapping: Encodable { let rows: Streamed<String> }

    @Test(arguments: [[], .sortedKeys, [.prettyPrinted, .sortedKeys]] as [JSONEncoder.OutputFormatting])
    func smallAwkwardModelsWorkWhereverTheTextIsCut(formatting: JSONEncoder.OutputFormatting) {
        let models = (0..<120).map { seed in
            var maker = ModelMaker(seed: seed * 2 + 1)
            let steps: [RandomModel.Step] = [
                .keyed(encoder: 0), .nestedUnkeyed(.keyed(0, "z")), .element(0, long), .member(0, "b", maker.value()),
                .failedMember(0, "c"), .member(0, "long", long), .element(0, seed), .member(0, "long", long + "!"),
            ]
            return RandomModel(steps: steps)
        }
        let (found, expected) = (inFile(models, StreamEncoder(formatting)), StreamEncoder(formatting).text(models))
        #expect(found.utf8.count > 4_000_000 && found.utf8.elementsEqual(expected.utf8))
    }

    @Test func theKeysOfADictionaryMayComeBeforeAndAfterALargeValue() {
        struct Envelope: ReversibleMappable {
            var rows = Streamed([String]())
            init(rows: Streamed<String>) { self.rows = rows }
            init(map: Mapper) {}
            func write(to map: inout MapWriter) throws {
                try map.write(["first": 1], to: "")
                try map.write(rows, to: "rows")
                try map.write(JSONValue.object(["last": 2]), to: "")
            }
        }
        var (count, sent) = (0, 0)
        let rows = Streamed<String> {
            count += 1
            guard count > 150 else { return long }
            sent = try sentCount()
            return nil
        }
        let text = inFile(Envelope(rows: rows))
        #expect(text.hasPrefix(#"{"first":1,"rows":["x"#) && text.hasSuffix(#"x"],"last":2}"#) && sent > 1_900_000)
    }

    @Test func aLargeValueThatIsHeldCanBeTakenBack() {
        let large = [String](repeating: long, count: 100)
        let failing = RandomModel(steps: [
            .keyed(encoder: 0), .member(0, "a", large), .member(0, "a", 1), .member(0, "b", Refused()),
        ])
        let model = AnyModel {
            var container = $0.unkeyedContainer()
            try container.encode(large)
            try? container.encode(failing)
        }
        #expect(inFile(model, StreamEncoder(.sortedKeys)) == StreamEncoder().text([large]))
    }

    @Test func textThatHasLeftCannotBeTakenBack() throws {
        let large = [String](repeating: long, count: 100)
        let start: [RandomModel.Step] = [
            .keyed(encoder: 0), .member(0, "a", 1), .nestedKeyed(.keyed(0, "n")), .member(0, "rows", large),
        ]
        let caught = AnyModel {
            var container = $0.unkeyedContainer()
            try? container.encode(large.map { AnyModel($0) } + [AnyModel(Refused())])
        }
        for model in [
            RandomModel(steps: start + [.member(0, "a", 2)]), RandomModel(steps: start + [.member(1, "x", 2)]), caught,
        ] as [any Encodable] {
            let error = errorOf {
                try StreamEncoder().encode(model, to: .file(folder.url.appendingPathComponent("out")))
            }
            #expect(error is EncodingError && "\(error!)".contains("has left") && folder.names.isEmpty)
            #expect(errorOf { try StreamEncoder().encode(model) } == nil)
        }
        #expect(inFile(RandomModel(steps: start + [.member(0, "b", 2)])).hasSuffix(#""],"b":2}"#))
        #expect(
            inFile(RandomModel(steps: start + [.member(0, "a", 2)]), StreamEncoder(.sortedKeys)).hasPrefix(
                #"{"a":2,"n":{},"#))
        #expect(inFile(large.map { AnyModel($0) } + [AnyModel(Double.nan)]) == "invalid at Index 100#100")
    }

    @Test(.enabled(if: FileManager.default.fileExists(atPath: "/dev/full")))
    func aFullDiskIsAnErrorEvenIfAModelCatchesIt() {
        let careless = AnyModel {
            var container = $0.unkeyedContainer()
            for _ in 0..<100 { try? container.encode(long) }
        }
        for model in [[1], Streamed { long }, careless] as [any Encodable] {
            #expect(throws: JSONIOError.self) {
                try StreamEncoder().encode(model, to: .file(URL(fileURLWithPath: "/dev/full")))
            }
        }
    }

    @Test func aDocumentIsAppendedAsALineOrNotAtAll() throws {
        let file = folder.file("1\n".utf8)
        try StreamEncoder().encode([2], to: .appending(to: file, at: 2))
        let failing = (0..<100).map { _ in AnyModel(long) } + [AnyModel(Refused())]
        #expect(throws: Boom.self) { try StreamEncoder().encode(failing, to: .appending(to: file, at: 6)) }
        #expect(try Data(contentsOf: file) == Data("1\n[2]\n".utf8))
    }

    #if LINKS_ZLIB
    @Test func aDocumentMayBeCompressed() throws {
        let file = folder.url.appendingPathComponent("out.gz")
        try StreamEncoder().encode(Streamed(repeatElement(long, count: 100)), to: .gzipFile(file))
        #expect(try StreamDecoder().decode([String].self, from: .file(file)) == Array(repeating: long, count: 100))
    }
    #endif
}

@Suite struct ChunkTests {
    private func texts<Records>(_ chunks: EncodedChunks<Records>) async -> [String] {
        var texts: [String] = []
        do { for try await chunk in chunks { texts.append(String(decoding: chunk, as: UTF8.self)) } } catch {
            texts.append("\(type(of: error))")
        }
        return texts
    }

    @Test func chunksAreWholeRecords() async {
        let encoder = StreamEncoder()
        #expect(await texts(encoder.chunks(of: asyncSequence([1, 2]))) == ["[\n1", ",\n2", "\n]\n"])
        #expect(await texts(encoder.chunks(of: asyncSequence([Int]()))) == ["[]\n"])
        #expect(await texts(encoder.chunks(of: asyncSequence([Int]()), format: .lines)) == [])
        #expect(
            await texts(encoder.chunks(of: asyncSequence([1, 2, 3]), format: .lines, minimumBytes: 3)) == [
                "1\n2\n", "3\n",
            ])
        #expect(
            await texts(StreamEncoder(.prettyPrinted).chunks(of: asyncSequence([[1]]), format: .lines)) == ["[1]\n"])
    }

    @Test func anErrorComesAfterTheRecordsBeforeIt() async {
        let encoder = StreamEncoder()
        #expect(
            await texts(encoder.chunks(of: asyncSequence([1], then: Boom()), minimumBytes: 99)) == ["[\n1", "Boom"])
        #expect(
            await texts(encoder.chunks(of: asyncSequence([[1], [2, Double.nan]]), minimumBytes: 99)) == [
                "[\n[1]", "EncodingError",
            ])
    }

    @Test func recordsAreAskedForOnlyAsChunksAreTaken() async throws {
        let asked = Recorder<Int>()
        let endless = AsyncStream<Int>(unfolding: {
            asked.add(0)
            return 7
        })
        var chunks = StreamEncoder().chunks(of: endless, format: .lines).makeAsyncIterator()
        #expect(asked.all.isEmpty)
        #expect(try await chunks.next() == Data("7\n".utf8) && asked.all.count == 1)
    }

    @Test func aCancelledArrayIsNotClosed() async {
        let found = await Task {
            let quiet = AsyncStream<Int>(unfolding: {
                withUnsafeCurrentTask { $0?.cancel() }
                return nil
            })
            return await texts(StreamEncoder().chunks(of: quiet))
        }.value
        #expect(found == ["CancellationError"])
    }
}
