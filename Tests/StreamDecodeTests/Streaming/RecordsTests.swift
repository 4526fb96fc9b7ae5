import Foundation
import StreamDecode
import Testing

private struct Stop: Decodable, Equatable, Sendable {
    let id: Int
    let tags: [String]?
}

private enum Selection: CaseIterable {
    case elements, nestedElements, entries, matches, lastStepMatches, lines, linesAtPath, values, valuesAtPath

    var records: Records<String> {
        let describe: @Sendable (Stop) -> String = { "\($0)" }
        return switch self {
        case .elements: .elements(Stop.self, at: "rows").map(describe)
        case .nestedElements: .elements(Stop.self, at: "[*].rows").map(describe)
        case .entries: .entries(Stop.self, at: "byID").map { "\($0)" }
        case .matches: .matches(Stop.self, at: "[*].stop").map(describe)
        case .lastStepMatches: .matches(Stop.self, at: "[*].rows[*]").map(describe)
        case .lines: .lines(Stop.self).map(describe)
        case .linesAtPath: .lines(Stop.self, at: "rows[*]").map(describe)
        case .values: .values(Stop.self).map(describe)
        case .valuesAtPath: .values(Stop.self, at: "stop").map(describe)
        }
    }

    func document(_ random: inout SeededRandom) -> String {
        func stop() -> String {
            let id = random.int(0...99)
            guard random.int(0...5) == 0 else { return #"{"id":\#(id),"tags":["a","é"]}"# }
            return random.pick([#"{"id":"\#(id)"}"#, #"{"id":1,"tags":"x"}"#, #"{"tags":[1]}"#, "null", "7", "[]"])
        }
        func several(_ separator: String, _ make: () -> String) -> String {
            (0..<random.int(0...6)).map { _ in make() }.joined(separator: separator)
        }
        func rows() -> String {
            random.int(0...7) == 0
                ? random.pick([stop(), #"{"0":\#(stop()),"2":\#(stop())}"#]) : "[\(several(",", stop))]"
        }
        func parent() -> String { random.int(0...7) == 0 ? "{}" : #"{"stop":\#(stop()),"rows":\#(rows()),"n":1}"# }
        return switch self {
        case .elements: parent()
        case .entries: #"{"byID":{\#(several(",") { "\"k\(random.int(0...3))\":\(stop())" })}}"#
        case .nestedElements, .matches, .lastStepMatches: "[\(several(",\n", parent))]"
        case .lines: several("\n", stop)
        case .linesAtPath: several("\r\n", parent)
        case .values: several(" ", stop)
        case .valuesAtPath: several("", parent)
        }
    }
}

@MainActor private struct Isolated: @MainActor Decodable {
    let id: Int

    init(from decoder: any Decoder) throws {
        MainActor.assertIsolated()
        id = try decoder.singleValueContainer().decode(Int.self)
    }
}

struct RecordsTests {
    @Test(arguments: Selection.allCases)
    fileprivate func everySourceGivesTheSameRecordsRepairsAndError(selection: Selection) async {
        var seen = (records: 0, repairs: 0, errors: 0)
        for seed in 0..<80 {
            var random = SeededRandom(seed)
            var bytes = selection.document(&random).bytes
            if !bytes.isEmpty, seed % 4 == 3 {
                let place = random.int(0...bytes.count - 1)
                if seed % 8 == 3 { bytes.removeLast(bytes.count - place) } else { bytes[place] = UInt8(ascii: "?") }
            }
            let usual = random.pick([StreamDecoder(), .lenient, .allowing(.coerceTypes)].flatMap(\.withEachParser))
            let all = await Delivery.ofEveryStream(selection.records, bytes, usual, random: &random)
            let expected = all[0].delivery
            for (name, found) in all.dropFirst() {
                #expect(found == expected, "\(name), seed \(seed): \(String(decoding: bytes, as: UTF8.self))")
            }
            seen.records += expected.records.count
            seen.repairs += expected.repairs.count
            seen.errors += expected.error == nil ? 0 : 1
        }
        #expect(seen.records > 50)
        #expect(seen.repairs > 5)
        #expect(seen.errors > 5)
    }

    @Test func theEndOfAPushGivesTheRecordsBeforeItsFault() throws {
        let push = StreamDecoder().pushLines(Int.self, at: "r[*]")
        var records = try push.feed(#"{"r":[1,2,3,"x"]}"#.bytes)
        #expect(errorOf { try push.finish(into: &records) }.map { Failure($0) } == .typeMismatch("#0.r.#3"))
        #expect(records == [1, 2, 3])
    }

    @Test func bothSpellingsInferTheirTypes() throws {
        let source = JSONSource.string(#"{"rows":[{"id":1},{"id":2}]}"#)
        let rows = Records.elements(Stop.self, at: "rows")
        #expect(try StreamDecoder().stream(rows, from: source).collect().map(\.id) == [1, 2])
        #expect(
            try StreamDecoder().stream(.elements(Stop.self, at: "rows").map(\.id), from: source).collect() == [1, 2])
        let entries = Records.entries([Stop].self)
        #expect(try StreamDecoder().stream(entries, from: source).collect().map(\.key) == ["rows"])
    }

    @Test func compactMapLeavesRecordsOutWithoutARepair() async throws {
        let even = Records.lines(Int.self).compactMap { $0.isMultiple(of: 2) ? "\($0)" : nil }
        let file = ScratchFolder()
        let url = file.file("1\n2\n3\n4\n".bytes)
        let log = Recorder<Repair>()
        let decoder = StreamDecoder.lenient.shrunk(threads: true).with { $0.onRepair = log.add }
        for stream in [try decoder.stream(even, from: .file(url)), try decoder.parallelStream(even, from: .file(url))] {
            #expect(try stream.next() == "2")
            let rest = try #require(stream.remainder)
            #expect(try decoder.lines(Int.self, from: .part(rest, of: url)).collect() == [3, 4])
            #expect(try stream.collect() == ["4"])
        }
        #expect(log.all == [])
    }

    @Test func whatMapThrowsEndsTheStreamAndIsNotRepaired() {
        let records = Records.elements(Int.self).map { number in
            guard number < 3 else { throw DecodingError.dataCorrupted(.init(codingPath: [], debugDescription: "")) }
            return number
        }
        let expected = StreamResult([1, 2], .dataCorrupted(""))
        #expect(streamed("[1,2,3,1]", .lenient) { try $0.stream(records, from: $1) } == expected)
        #expect(streamed("[1,2,3,1]", .lenient) { try $0.parallelStream(records, from: $1) } == expected)
    }

    @Test func mapRunsOnTheWorkers() throws {
        let (caller, elsewhere) = (Thread.current.hash, DispatchSemaphore(value: 0))
        let waited = Recorder<DispatchTimeoutResult>()
        let records = Records.values(Int.self).map { number in
            // The caller holds still, so that it cannot do all the work before another thread has started.
            if Thread.current.hash != caller {
                elsewhere.signal()
            } else if waited.all.isEmpty {
                waited.add(elsewhere.wait(timeout: .now() + 300))
            }
            return Thread.current.hash == caller
        }
        let text = String(repeating: "1 ", count: 200)
        let areOnCaller = try StreamDecoder().shrunk(chunk: 8).parallelStream(records, from: .string(text)).collect()
        #expect(areOnCaller.count == 200)
        #expect(areOnCaller.contains(false))
    }

    @Test func aPartFromEitherSpellingServesTheOther() throws {
        let folder = ScratchFolder()
        let (url, decoder) = (folder.file(#"{"a":{"x":1,"y":2,"z":3}}"#.bytes), StreamDecoder())
        let records = Records.entries(Int.self, at: "a").map(\.value)
        let short = try decoder.entries(Int.self, from: .file(url), at: "a")
        #expect(try short.next()?.value == 1)
        let long = try decoder.parallelStream(records, from: .part(#require(short.remainder), of: url))
        #expect(try long.next() == 2)
        let rest = try decoder.entries(Int.self, from: .part(#require(long.remainder), of: url), at: "a")
        #expect(try rest.collect().map(\.value) == [3])
    }

    @Test(arguments: [JSONPath.root, "rows[*]"])
    func keptPathsOfLinesAndValuesStartAtEachValue(path: JSONPath) throws {
        let text = #"{"name":"a","rows":[1]}\#n{"rows":[2]}\#n{"name":"c","rows":[3]}"#
        for records in [Records.lines(JSONValue.self, at: path), .values(JSONValue.self, at: path)] {
            for way in Way.all(text.bytes, StreamDecoder()) {
                let stream = try way.decoder.stream(records, from: way.source(), keeping: ["name"])
                var names: [String?] = []
                while try stream.next() != nil { names.append(try stream.kept(String.self, at: "name")) }
                #expect(names == ["a", nil, "c"], "\(way.name)")
            }
        }
    }

    @Test func keepingChangesNoLine() {
        for text in ["", "1\n{]\n[2]\n", "1\n{\"a\":"] {
            for decoder in [StreamDecoder(), .lenient] {
                let kept = streamed(text, decoder) { try $0.stream(.lines(JSONValue.self), from: $1, keeping: ["a"]) }
                #expect(kept == streamed(text, decoder) { try $0.lines(JSONValue.self, from: $1) }, "\(text)")
            }
        }
    }

    @Test @MainActor func aModelThatIsIsolatedToAnActorGoesThroughEveryShorthand() async throws {
        let (decoder, type) = (StreamDecoder().shrunk(threads: true), Isolated.self)
        let (array, object, line) = ("[7]".bytes, #"{"a":7}"#.bytes, "7\n".bytes)
        var found = [try decoder.decode(type, from: Data(line)), try decoder.decode(type, from: Data(object), at: "a")]
        found += try decoder.elements(type, from: .chunks([array])).collect()
        found += try decoder.entries(type, from: .chunks([object])).collect().map(\.value)
        found += try decoder.matches(type, from: .chunks([object]), at: "a").collect()
        found += try decoder.lines(type, from: .chunks([line])).collect()
        found += try decoder.lines(type, from: .chunks([object]), at: "a").collect()
        found += try decoder.values(type, from: .chunks([line])).collect()
        found += try decoder.values(type, from: .chunks([object]), at: "a").collect()

        found.append(try await decoder.decode(type, from: asyncSequence([line])))
        found += try await decoder.elements(type, from: asyncSequence([array])).collect()
        found += try await decoder.entries(type, from: asyncSequence([object])).collect().map(\.value)
        found += try await decoder.matches(type, from: asyncSequence([object]), at: "a").collect()
        found += try await decoder.lines(type, from: asyncSequence([line])).collect()
        found += try await decoder.lines(type, from: asyncSequence([object]), at: "a").collect()
        found += try await decoder.values(type, from: asyncSequence([line])).collect()
        found += try await decoder.values(type, from: asyncSequence([object]), at: "a").collect()

        found.append(try await decoder.decode(type, from: asyncSequence(line)))
        found += try await decoder.elements(type, from: asyncSequence(array)).collect()
        found += try await decoder.entries(type, from: asyncSequence(object)).collect().map(\.value)
        found += try await decoder.matches(type, from: asyncSequence(object), at: "a").collect()
        found += try await decoder.lines(type, from: asyncSequence(line)).collect()
        found += try await decoder.lines(type, from: asyncSequence(object), at: "a").collect()
        found += try await decoder.values(type, from: asyncSequence(line)).collect()
        found += try await decoder.values(type, from: asyncSequence(object), at: "a").collect()

        found += try decoder.pushElements(type).feed(array)
        found += try decoder.pushEntries(type).feed(object).map(\.value)
        found += try decoder.pushMatches(type, at: "a").feed(object)
        found += try decoder.pushLines(type).feed(line)
        found += try decoder.pushLines(type, at: "a").feed(object + [0x0A])
        #expect(found.map(\.id) == Array(repeating: 7, count: 30))
    }

    @Test @MainActor func aParallelStreamKeepsAnIsolatedModelOnItsActor() throws {
        let records = Records.lines(Isolated.self).map { $0.id }
        let source = JSONSource.string(String(repeating: "7\n", count: 5000))
        #expect(try StreamDecoder().shrunk(chunk: 16).parallelStream(records, from: source).collect().count == 5000)
    }
}
