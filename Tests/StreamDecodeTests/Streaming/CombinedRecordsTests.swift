import Foundation
import StreamDecode
import Testing

private struct City: Decodable, Equatable { let id: Int }

private struct Province: Decodable, Equatable {
    let name: String
    let note: String?
}

private struct WholeProvince: Decodable {
    let name: String
    let note: String?
    let cities: [City]?
}

private final class Counted: Decodable {
    let name: String

    init(from decoder: any Decoder) throws {
        name = try decoder.container(keyedBy: DynamicKey.self).decode(String.self, forKey: DynamicKey("name"))
        (decoder.userInfo[logKey] as? Recorder<String>)?.add(name)
    }
}

private let logKey = CodingUserInfoKey(rawValue: "log")!

extension SeededRandom {
    fileprivate mutating func object(_ members: [String]) -> String {
        "{" + members.shuffled(using: &self).joined(separator: pick([",", ",\n "])) + "}"
    }

    fileprivate mutating func list(_ make: (inout SeededRandom) -> String) -> String {
        "[" + (0..<int(0...4)).map { _ in make(&self) }.joined(separator: ",") + "]"
    }

    fileprivate mutating func cities() -> String { list { #"{"id":\#($0.int(0...99))}"# } }

    fileprivate mutating func province() -> String {
        let optional = [#""note":"é""#, #""other":\#(cities())"#, #""cities":\#(cities())"#].filter { _ in
            int(0...3) > 0
        }
        return object([#""name":"p\#(int(0...99))""#] + optional)
    }
}

/// What every kind of stream gives, which must be the same.
private func delivered(
    _ records: Records<String>, _ text: String, _ usual: StreamDecoder = StreamDecoder(), seed: Int = 0,
    sourceLocation: SourceLocation = #_sourceLocation
) async -> Delivery {
    var random = SeededRandom(seed)
    let all = await Delivery.ofEveryStream(
        records, text.bytes, usual, window: random.pick([0, 20, 60]), random: &random)
    for (name, found) in all {
        #expect(found == all[0].delivery, "\(name), seed \(seed): \(text)", sourceLocation: sourceLocation)
    }
    return all[0].delivery
}

struct CombinedRecordsTests {
    private let rows = Records.elements(City.self, at: "[*].cities").withParent(Province.self)
        .map { "\($0.parent) \($0.record)" }

    @Test func mergedGivesEachSelectionsRecordsInTheFilesOrder() async throws {
        func placed(_ records: Records<Located<JSONValue>>, _ name: String) -> Records<String> {
            records.map { "\(100_000 + $0.byteOffset) \(name) \($0.path) \($0.value)" }
        }
        let model = Located<JSONValue>.self
        let inDocument = [
            placed(.elements(model, at: "nodes"), "a"), placed(.elements(model, at: "graph.edges"), "b"),
            placed(.matches(model, at: "graph.all[*].name"), "c"), placed(.matches(model, at: "total"), "d"),
            placed(.matches(model, at: "graph.all[*].cities[*]"), "e"),
            placed(.entries(model, at: "byID").map(\.value), "f"),
        ]
        let inLines = [placed(.lines(model, at: "cities[*]"), "a"), placed(.lines(model, at: "name"), "b")]
        var count = 0
        for seed in 0..<60 {
            var random = SeededRandom(seed)
            let full = #"{"name":"x","cities":[{"id":0}]}"#
            let graph = [#""edges":\#(random.cities())"#, #""all":[\#(random.province()),\#(full)]"#]
            let members = [
                #""nodes":\#(random.cities())"#, #""graph":\#(random.object(graph))"#, #""total":1"#,
                #""byID":\#(random.province())"#, #""other":[1]"#,
            ]
            let isLines = seed % 3 == 0
            let lines = [random.province(), full, random.province()].map { $0.filter { $0 != "\n" } }
            let text = isLines ? lines.joined(separator: "\n") : random.object(members)
            let parts = (isLines ? inLines : inDocument).shuffled(using: &random).prefix(random.int(2...6))
            let decoder = random.pick(StreamDecoder().withEachParser)
            let expected = try parts.flatMap { try decoder.stream($0, from: .string(text)).collect() }.sorted()
            let merged = parts.dropFirst().reduce(parts[0]) { .merged($0, $1) }
            let found = await delivered(merged, text, decoder, seed: seed)
            #expect(found.records == expected && found.error == nil, "seed \(seed)")
            count += expected.count
        }
        #expect(count > 200)
    }

    @Test func withParentGivesWhatTheWholeDocumentDoes() async throws {
        var count = 0
        for seed in 0..<90 {
            var random = SeededRandom(seed)
            let provinces = (0..<random.int(0...4)).map { _ in random.province() } + [#"{"cities":[],"name":""}"#]
            let document = "[" + provinces.joined(separator: ",") + "]"
            let expected = try JSONDecoder().decode([WholeProvince].self, from: Data(document.utf8)).flatMap { whole in
                (whole.cities ?? []).map { "\(Province(name: whole.name, note: whole.note)) \($0)" }
            }
            let lines = provinces.map { $0.filter { $0 != "\n" } }.joined(separator: "\n")
            let inValues =
                (seed % 3 == 1 ? Records.lines(City.self, at: "cities[*]") : .values(City.self, at: "cities[*]"))
                .withParent(Province.self).map { "\($0.parent) \($0.record)" }
            let found = await delivered(
                seed % 3 == 0 ? rows : inValues, seed % 3 == 0 ? document : lines,
                random.pick(StreamDecoder().withEachParser), seed: seed)
            #expect(found.records == expected && found.error == nil, "seed \(seed)")
            count += expected.count
        }
        #expect(count > 150)
    }

    /// Parallel streams take each parent by itself, and the others take small ones together.
    @Test func untidyParentsAreTheSameHoweverTheyAreTaken() async {
        let records = Records.elements(Located<City>.self, at: "all[*].cities").withParent(Raw<Province>.self)
            .map { "\(String(decoding: $0.parent.json.data, as: UTF8.self)) \($0.record.value) \($0.record.path)" }
        var count = 0
        for seed in 0..<60 {
            var random = SeededRandom(seed)
            let oddities = [
                #"{"name":"n","cities":null}"#, #"{"cities":[{"id":1}],"name":"twice","cities":[{"id":2}]}"#, "null",
                #"{"name":7,"cities":[{"id":"3"},{}]}"#, #"{"name":"lone","cities":{"id":4}}"#, #"{"cities":[]}"#,
                #"{"citie\u0073":[{"id":5}],"name":"escaped"}"#, #"{"cities":[{"id":6}]}"#,
            ]
            let provinces = (0..<12).map { _ in random.int(0...3) == 0 ? random.pick(oddities) : random.province() }
            let decoder = random.pick([StreamDecoder(), .lenient, .allowing(.skipInvalidElements)])
            count += await delivered(records, #"{"all":[\#(provinces.joined(separator: ","))]}"#, decoder, seed: seed)
                .records.count
        }
        #expect(count > 400)
    }

    @Test(arguments: 0..<6) func aParentLacksOnlyTheMembersThatLeadToRecords(seed: Int) async {
        let text = #"{"nodes":[1,2],"a":{"nodes":3},"edges":[4],"nodes":5,"z":[6]}"#
        let both = Records.merged(.elements(Int.self, at: "nodes"), .elements(Int.self, at: "edges"))
        let raw = both.withParent(RawJSON.self).map {
            "\($0.record) \(String(decoding: $0.parent.data, as: UTF8.self))"
        }
        #expect(
            await delivered(raw, text, seed: seed).records == [1, 2, 4].map { #"\#($0) {"a":{"nodes":3},"z":[6]}"# })
        let apart = Records.merged(
            .elements(Int.self, at: "z").withParent([String: JSONValue].self),
            .elements(Int.self, at: "edges").withParent([String: JSONValue].self)
        ).map { $0.parent.keys.sorted().joined(separator: " ") }
        #expect(await delivered(apart, text, seed: seed).records == ["a nodes z", "a edges nodes"])
    }

    @Test(arguments: 0..<6) func parentsAtSeveralLevels(seed: Int) async {
        let text = #"""
            {"all":[{"cities":[{"streets":["a","b"],"id":1},{"id":2,"streets":["c"]}],"name":"x"},
            {"name":"y","cities":[{"streets":["d"],"id":3}]}],"name":"root"}
            """#
        let streets = Records.elements(String.self, at: "all[*].cities[*].streets").withParent(City.self)
            .withParent(Province.self, at: "all[*]").withParent(Province.self, at: .root)
            .map {
                "\($0.parent.name) \($0.record.parent.name) \($0.record.record.parent.id) \($0.record.record.record)"
            }
        #expect(
            await delivered(streets, text, seed: seed).records == [
                "root x 1 a", "root x 1 b", "root x 2 c", "root y 3 d",
            ])
    }

    @Test(arguments: 0..<6) func aBadParentIsAnErrorOrIsDroppedWithItsRecords(seed: Int) async {
        let text =
            #"[{"cities":[{"id":1}],"name":"a"},\#n{"cities":[{"id":"2"}],"name":7},{"cities":[{"id":3}],"name":"c"}]"#
        let strict = await delivered(rows, text, seed: seed)
        #expect(strict.records.count == 1)
        let error = errorOf {
            try StreamDecoder().shrunk(window: seed * 20).stream(rows, from: .string(text)).collect()
        }
        #expect(error.map { Failure($0) } == .typeMismatch("#1.name"))
        #expect(error.map { "\(JSONDiagnostic($0))" }?.contains("line 2, column 31") == true)

        let converted = await delivered(rows, text, .allowing(.coerceTypes), seed: seed)
        #expect(converted.records.count == 3 && converted.repairs.map(\.path) == ["[1].name", "[1].cities[0].id"])
        let skipping = await delivered(rows, text, .allowing(.skipInvalidElements), seed: seed)
        #expect(skipping.records.count == 2 && skipping.repairs.map(\.path) == ["[1]"])
        #expect(skipping.repairs.first?.dropped == Data(#"{"cities":[{"id":"2"}],"name":7}"#.utf8))
        #expect(await delivered(rows, String(text.dropLast(5)), .lenient, seed: seed).records.count == 2)
    }

    @Test(arguments: 0..<4) func onlyAParentThatHasRecordsIsDecoded(seed: Int) async {
        let names = Records.entries(Int.self, at: "[*].a").withParent(Province.self).map(\.parent.name)
        let found = await delivered(names, #"[{"a":[]},{"a":{"k":1},"name":"n"}]"#, .allowing(.coerceTypes), seed: seed)
        #expect(found.records == ["n"] && found.error == nil)
        let nested = Records.elements(Int.self, at: "[*].c[*].s").withParent(City.self)
            .withParent(Province.self, at: "[*]").map(\.parent.name)
        let dropped = await delivered(
            nested, #"[{"c":[{"s":[1]},{"s":[2]}]}]"#, .allowing(.skipInvalidElements), seed: seed)
        #expect(dropped.records == [] && dropped.repairs.map(\.path) == ["[0]"])
        let empty = Records.elements(Int.self, at: "[*].r").withParent([Int].self).map { "\($0.parent)" }
        #expect(await delivered(empty, #"[{"r":[1,2]}]"#, .lenient, seed: seed).records == ["[]", "[]"])
    }

    @Test func brokenLinesAndLoneRecordsKeepTheirRepairs() async {
        let records = Records.lines(City.self, at: "cities[*]").withParent(Province.self).map { $0.parent.name }
        let found = await delivered(records, #"{"cit\#n{"cities":{"id":1},"name":"a"}"#, .lenient)
        #expect(found.records == ["a"] && found.repairs.map(\.path) == ["[0]", "[1].cities"])
    }

    @Test func aParentOrAKeptValueIsDecodedOnce() throws {
        let log = Recorder<String>()
        let decoder = StreamDecoder().with { $0.userInfo[logKey] = log }.shrunk(threads: true)
        let source = JSONSource.string(#"[{"n":[1,2,3],"name":"a"},{"n":[],"name":"b"},{"name":"c","n":[4]}]"#)
        let caller = Thread.current.hash
        let names = Records.elements(Int.self, at: "[*].n").withParent(Counted.self)
            .map { Thread.current.hash == caller ? $0.parent.name : "shared" }
        #expect(try decoder.parallelStream(names, from: source).collect() == ["a", "a", "a", "c"])
        #expect(log.all == ["a", "c"])

        let stream = try decoder.elements(
            Int.self, from: .string(#"{"m":{"name":"k"},"n":[1,2]}"#), at: "n", keeping: ["m"])
        while try stream.next() != nil { #expect(try stream.kept(Counted.self, at: "m")?.name == "k") }
        #expect(try stream.kept([String: String].self, at: "m") == ["name": "k"])
        #expect(log.all == ["a", "c", "k"])
    }

    @Test func aPathThatMatchesNothingIsAnErrorAfterTheOthersRecords() throws {
        let records = Records.merged(.elements(Int.self, at: "graph.edges"), .elements(Int.self, at: "nodes"))
        let found = streamed(#"{"graph":{"links":[1]},"nodes":[2,3]}"#) { try $0.stream(records, from: $1) }
        #expect(found == StreamResult([2, 3], .keyNotFound("graph.edges")))
        for (graph, column) in [("5", 10), (#"{"edges":null}"#, 19)] {
            let stream = try StreamDecoder().stream(records, from: .string(#"{"graph":\#(graph),"nodes":[2]}"#))
            #expect(try stream.next() == 2)
            #expect(errorOf { try stream.next() }.map { "\(JSONDiagnostic($0))" }?.contains("column \(column)") == true)
        }
    }

    @Test func whatCannotBeCombinedIsRefused() {
        let (rows, model) = (Records.elements(Int.self, at: "a.rows"), Province.self)
        let many = (0...64).map { Records.matches(Int.self, at: "[\($0)]") }
        let refused: [Records<Int>] = [
            .merged(rows, rows), .merged(rows, .matches(Int.self, at: "a")),
            .merged(rows, .matches(Int.self, at: "*.rows[0]")),
            .merged(rows, .lines(Int.self, at: "b")), .merged(.lines(Int.self), .lines(Int.self, at: "b")),
            .merged(.values(Int.self, at: "a"), .serverSentEvents().map(\.data.count)),
            many.dropFirst().reduce(many[0]) { .merged($0, $1) },
            .elements(Int.self).withParent(model).map(\.record),
            .elements(Int.self, at: "*").withParent(model).map(\.record),
            rows.withParent(model, at: "b").map(\.record), rows.withParent(model, at: "a.rows").map(\.record),
            rows.withParent(model, at: "a[").map(\.record),
        ]
        for (index, records) in refused.enumerated() {
            #expect(errorOf { try StreamDecoder().stream(records, from: .string("{}")) } is JSONPathError, "\(index)")
        }
    }

    @Test func theyHaveNoParts() throws {
        let folder = ScratchFolder()
        let (url, plain) = (folder.file(#"{"a":[1,2],"b":[3]}"#.bytes), Records.elements(Int.self, at: "a"))
        let part = try #require(try StreamDecoder().stream(plain, from: .file(url)).remainder)
        for records in [.merged(plain, .elements(Int.self, at: "b")), plain.withParent(JSONValue.self).map(\.record)] {
            #expect(try StreamDecoder().stream(records, from: .file(url)).remainder == nil)
            #expect(errorOf { try StreamDecoder().stream(records, from: .part(part, of: url)) } is JSONIOError)
        }
    }

    @Test func onlyAPushHoldsALargeParentWhole() throws {
        let text = #"[{"cities":[\#(repeatElement(#"{"id":1}"#, count: 50).joined(separator: ","))],"name":"a"}]"#
        var decoder = StreamDecoder().shrunk(chunk: 16, window: 32).with { $0.limits.maxRecordBytes = 100 }
        #expect(try decoder.stream(rows, from: .pipe(text.bytes)).collect().count == 50)
        #expect(errorOf { try decoder.push(rows).feed(text.bytes) }?.syntax?.kind == .recordTooLarge)
        decoder.limits.maxSpoolBytes = 100
        #expect(try decoder.stream(rows, from: .string(text)).collect().count == 50)
        let error = errorOf { try decoder.stream(rows, from: .pipe(text.bytes)).collect() }
        #expect((error as? JSONIOError)?.kind == .spoolTooLarge)
    }

    @Test func aRootWithoutBracesIsAParent() async {
        let records = Records.elements(Int.self, at: "n").withParent(Province.self).map {
            "\($0.parent.name)\($0.record)"
        }
        let decoder = StreamDecoder().with { $0.assumesTopLevelDictionary = true }
        #expect(await delivered(records, #""n":[1,2],"name":"a""#, decoder).records == ["a1", "a2"])
    }
}
