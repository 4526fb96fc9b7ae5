import Foundation
import StreamDecode
import Testing

@Suite struct ParallelTests {
    private typealias Record = Located<Box<Int>>

    /// Every record, repair and error, in order, with their places.
    private func trace(_ decoder: StreamDecoder, _ open: (StreamDecoder) throws -> DecodedStream<Record>) -> [String] {
        let seen = Recorder<String>()
        let decoder = decoder.with { $0.onRepair = { seen.add($0.description) } }
        let error = errorOf { try open(decoder).forEach { seen.add("\($0.value.v) \($0.path) \($0.byteOffset)") } }
        guard let error else { return seen.all }
        return seen.all + [error.syntax.map { "\($0.kind) \($0.line):\($0.column) \($0.path)" } ?? "\(error)"]
    }

    private func lines(_ random: inout SeededRandom) -> [UInt8] {
        let plain = ["", " \t", "\r", "// note", #"{"v":7}\#r"#, #"  {"v":8} /* c */"#]
        let odd = [
            #"{"v":"9"}"#, #"{"v":[]}"#, "{", "[", #"{"v":1} 2"#, #"{"v":tru}"#, #"{"v":"\ud800"}"#, "<html>",
            #"{"v":1,"pad":"\#(String(repeating: "x", count: 90))"}"#,
        ]
        let oddness = random.pick([0, 1, 30])
        let lines = (0..<random.int(0...120)).map { index in
            let luck = random.int(1...100)
            return luck <= oddness ? random.pick(odd) : luck > 75 ? random.pick(plain) : #"{"v":\#(index)}"#
        }
        let start = random.pick(["", "", "\u{FEFF}", String(repeating: "\n", count: 70) + "[\n"])
        return (start + lines.joined(separator: "\n") + random.pick(["", "\n"])).bytes
    }

    @Test(arguments: 0..<60) func parallelLinesGivesWhatLinesDoes(seed: Int) {
        var random = SeededRandom(seed)
        let bytes = lines(&random)
        let chunks = random.split(bytes, longest: 80)
        let failure = random.pick([nil, nil, Boom()])
        for base in [StreamDecoder(), .lenient].flatMap(\.withEachParser) {
            let decoder = base.shrunk(chunk: random.pick([1, 9, 64, 400])).with {
                $0.syntax = [.comments]
                $0.limits.maxRecordBytes = random.pick([60, 1000, 1000])
                $0.maxThreads = random.pick([nil, 1, 2, 6])
            }
            let expected = trace(decoder) { try $0.lines(Record.self, from: .chunks(chunks, then: failure)) }
            let found = trace(decoder) { try $0.parallelLines(Record.self, from: .chunks(chunks, then: failure)) }
            #expect(found == expected)
            let inMemory = trace(decoder) { try $0.parallelLines(Record.self, from: .data(Data(bytes))) }
            #expect(inMemory == trace(decoder) { try $0.lines(Record.self, from: .data(Data(bytes))) })
        }
    }

    @Test func anErrorFarIntoTheLinesHasItsPlace() {
        let json = String(repeating: "{\"v\":1}\n\n", count: 50_000) + "{\"v\":?}"
        let decoder = StreamDecoder().with { $0.maxThreads = 4 }
        let found = trace(decoder) { try $0.parallelLines(Record.self, from: .string(json)) }
        #expect(found.suffix(2) == ["1 [49999] 449991", "unexpectedCharacter 100001:6 [50000].v"])
    }

    @Test func utf16LinesAreCutAfterTheyAreConverted() throws {
        let data = (0..<500).map { "\"\u{0A0A}\($0)\"\n" }.joined().data(using: .utf16)!
        let found = try StreamDecoder().shrunk(chunk: 51).parallelLines(String.self, from: .data(data)).collect()
        #expect(found == (0..<500).map { "\u{0A0A}\($0)" })
    }

    @Test(arguments: 0..<20) func underAWildcardParallelElementsGivesWhatElementsDoes(seed: Int) {
        var random = SeededRandom(seed)
        let groups = (0..<80).map { group in
            let records = (0..<random.int(0...4)).map { random.int(0...9) == 0 ? #"{"v":"x"}"# : #"{"v":\#($0)}"# }
            return #"{"id":\#(group),\#n"rows":[\#(records.joined(separator: ","))]}"#
        }
        let json = "[" + groups.joined(separator: ",") + random.pick(["]", ",{\"rows\":5}]", ",?"])
        for base in StreamDecoder.lenient.withEachParser {
            let decoder = base.shrunk(chunk: random.pick([5, 100, 700]), window: random.pick([0, 4096]))
            let expected = trace(decoder) { try $0.elements(Record.self, from: .string(json), at: "[*].rows") }
            let found = trace(decoder) { try $0.parallelElements(Record.self, from: .string(json), at: "[*].rows") }
            #expect(found == expected)
        }
    }

    @Test func aWindowThatARecordKeepsIsNotReused() throws {
        struct Stored: Decodable, @unchecked Sendable {
            let decoder: any Decoder
            init(from decoder: any Decoder) { self.decoder = decoder }
        }
        let (numbers, decoder) = (Array(0..<2000), StreamDecoder().shrunk(chunk: 40))
        let lines = numbers.map(String.init).joined(separator: "\n")
        for stream in [
            try decoder.parallelLines(Stored.self, from: .string(lines)),
            try decoder.parallelElements(Stored.self, from: .string("\(numbers)")),
        ] {
            #expect(try stream.collect().map { try Int(from: $0.decoder) } == numbers)
        }
    }

    @Test(arguments: [(-1, 1), (1, 1), (2, 2), (5, 5)]) func maxThreadsBoundsTheThreadsAndTheReadingAhead(
        maxThreads: Int, expected: Int
    ) throws {
        struct Witness: Decodable, Sendable {
            let thread = Thread.current.hash
            init(from decoder: any Decoder) {}
        }
        let read = Recorder<Int>()
        let decoder = StreamDecoder().shrunk(chunk: 100).with {
            $0.maxThreads = maxThreads
            $0.onProgress = { read.add($0.bytesRead) }
        }
        let stream = try decoder.parallelLines(Witness.self, from: .string(String(repeating: "1\n", count: 20_000)))
        _ = try stream.next()
        #expect(read.all.last == (expected == 1 ? 200 : expected * 600))
        #expect(try Set(stream.collect().map(\.thread) + [Thread.current.hash]).count <= expected)
    }

    @Test func aLineFromAPipeIsHandedOverOnceItHasEnded() throws {
        let (reader, writer) = makePipe()
        let stream = try StreamDecoder().shrunk(chunk: 64).parallelLines(Int.self, from: .fileHandle(reader))
        for number in 0..<20 {
            try writer.write(contentsOf: "\(number)\n ".bytes)
            #expect(try stream.next() == number)
        }
    }

    @Test func recordsThatAreNeverTakenAreReleased() throws {
        final class Counted: Decodable, Sendable {
            static let changes = Recorder<Int>()
            init(from decoder: any Decoder) { Self.changes.add(1) }
            deinit { Self.changes.add(-1) }
        }
        let source = JSONSource.string(String(repeating: "1\n", count: 5000))
        _ = try StreamDecoder().shrunk(chunk: 100).parallelLines(Counted.self, from: source).next()
        #expect(Counted.changes.all.count >= 100 && Counted.changes.all.reduce(0, +) == 0)
    }

    @Test func aUnitWithVeryManyRecordsIsDecodedInTurns() throws {
        let (folder, log, made) = (ScratchFolder(), Recorder<Repair>(), Recorder<Int>())
        let file = folder.file(((0..<20_000).map { $0 % 5000 == 1 ? "?\n" : "\($0 % 10)\n" }.joined() + "[[[[").bytes)
        let decoder = StreamDecoder.allowing(.skipInvalidElements).with {
            ($0.onRepair, $0.limits.maxDepth) = (log.add, 3)
        }
        let expected = StreamResult { try decoder.lines(Int.self, from: .file(file)) }
        let stream = try decoder.parallelStream(
            Records.lines(Int.self).map {
                made.add($0)
                return $0
            }, from: .file(file))

        var found = try [stream.next()!]
        #expect(made.all.count < 10_000)
        while found.count < 12_000 { found.append(try stream.next()!) }
        let rest = StreamResult {
            try decoder.with { $0.onRepair = nil }.lines(Int.self, from: .part(stream.remainder!, of: file))
        }
        #expect(StreamResult(found + rest.records, rest.failure) == expected)
        #expect(StreamResult { stream } == rest)
        #expect(expected.failure == .syntax(.tooDeep))
        #expect(log.all.map(\.path) == ["[1]", "[5001]", "[10001]", "[15001]", "[1]", "[5001]", "[10001]", "[15001]"])
    }
}
