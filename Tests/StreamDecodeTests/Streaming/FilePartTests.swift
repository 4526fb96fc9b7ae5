import Foundation
import Testing

@testable import StreamDecode

private typealias Record = Located<RawJSON>

@Suite struct FilePartTests {
    private let folder = ScratchFolder()

    private func stored(_ part: FilePart?) throws -> FilePart {
        let copy = try JSONDecoder().decode(FilePart.self, from: JSONEncoder().encode(#require(part)))
        #expect(copy == part)
        return copy
    }

    private func value(_ random: inout SeededRandom, depth: Int = 0) -> String {
        let children = depth > 1 ? [] : (0..<random.int(0...3)).map { _ in value(&random, depth: depth + 1) }
        switch random.int(0...5) {
        case 0: return "[\(children.joined(separator: ", "))]"
        case 1: return "{\(children.enumerated().map { #""]\#($0.offset)":\#($0.element)"# }.joined(separator: ","))}"
        case 2: return random.pick(["0", "-12.5e3", "true", "null"])
        default:
            return "\""
                + (0..<random.int(0...8)).map { _ in random.pick(["]", "},{", #"\""#, #"\\"#, #"\n"#, "é", "["]) }
                .joined() + "\""
        }
    }

    @Test(arguments: 0..<6) func thePartsTogetherAreTheWhole(seed: Int) throws {
        var random = SeededRandom(seed)
        let values = (0..<[0, 1, 7, 60, 400, 1500][seed]).map { _ in value(&random) }
        let mark = seed % 2 == 0 ? "" : "\u{FEFF}"
        let array = "[\(values.joined(separator: random.pick([",", " ,\n "])))]"
        let object = "{\(values.enumerated().map { #""\"\#($0.offset)": \#($0.element)"# }.joined(separator: ",\r\n"))}"
        let lines = values.map { $0 + random.pick(["\n", "\r\n", "\n\n"]) }.joined().dropLast(seed % 3 == 0 ? 0 : 1)
        let arrays: [(String, JSONPath)] = [
            (array, .root), (#"{"a":[1],"rows":\#(array),"z":{}}"#, "rows"),
            (#"[{"r":\#(array)},5,{"r":[]},{"r":[1,2]}]"#, "[*].r"),
        ]
        for decoder in [StreamDecoder(), StreamDecoder().shrunk(chunk: 50, threads: true)].flatMap(\.withEachParser) {
            let count =
                seed == 5 && !decoder.parsesAhead || seed == 2 && decoder.tuning.chunkBytes > 50
                ? 1000 : random.pick([1, 2, 3, random.int(4...40)])
            func check<Item: Equatable>(
                _ text: String, _ cut: (URL) throws -> [FilePart], _ read: (JSONSource) throws -> [Item]
            ) throws {
                let (file, copy) = (folder.file((mark + text).bytes), folder.file((mark + text).bytes))
                let (parts, whole) = (try cut(file), try read(.file(file)))
                let pieces = try parts.map { try read(.part(stored($0), of: copy)) }
                #expect(parts.count == count && Array(pieces.joined()) == whole, "\(count) parts of \(text.prefix(40))")
                if whole.count > 300, count < 10 { #expect(pieces.allSatisfy { $0.count > whole.count / count / 2 }) }
            }
            for (text, path) in arrays {
                let cut = { try decoder.parts(of: $0, count: count, at: path) }
                try check(text, cut) { try decoder.elements(Record.self, from: $0, at: path).collect() }
                try check(text, cut) { try decoder.parallelElements(Record.self, from: $0, at: path).collect() }
            }
            try check(object, { try decoder.parts(of: $0, count: count) }) {
                try decoder.entries(Record.self, from: $0).collect()
            }
            for open in [
                { try decoder.lines(Record.self, from: $0) }, { try decoder.parallelLines(Record.self, from: $0) },
            ] as [(JSONSource) throws -> DecodedStream<Record>] {
                try check(String(lines), { try decoder.lineParts(of: $0, count: count) }) {
                    try open($0).collect().map { "\($0.byteOffset) \($0.value.string)" }
                }
            }
        }
    }

    /// Stops after each record in turn, and expects the rest of an unbroken run: records, repairs and the error.
    private func expectResumes<Item: Equatable>(
        _ bytes: [UInt8], _ decoder: StreamDecoder = StreamDecoder(), count: Int,
        sourceLocation: SourceLocation = #_sourceLocation,
        _ open: (StreamDecoder, JSONSource) throws -> DecodedStream<Item>
    ) throws {
        let file = folder.file(bytes)
        for decoder in [decoder, decoder.shrunk(), decoder.shrunk(chunk: 9, threads: true)].flatMap(\.withEachParser) {
            func run(steps: Int) throws -> ([Item], [String], String) {
                let log = Recorder<Repair>()
                let decoder = decoder.with { $0.onRepair = log.add }
                var (source, items) = (JSONSource.file(file), [Item]())
                while true {
                    let stream = try open(decoder, source)
                    var end: String?
                    for _ in 0..<steps where end == nil {
                        do { if let item = try stream.next() { items.append(item) } else { end = "end" } } catch {
                            end =
                                error.syntax.map { "\($0.line):\($0.column) \($0.byteOffset) \($0.path)" }
                                ?? "\(Failure(error))"
                        }
                    }
                    source = .part(try stored(stream.remainder), of: file)
                    guard let end else { continue }
                    #expect(StreamResult { try open(decoder, source) }.records == [], sourceLocation: sourceLocation)
                    return (items, log.all.map { "\($0.kind) \($0.path) \($0.byteOffset ?? -1)" }, end)
                }
            }
            let whole = try run(steps: 1000)
            #expect(whole.0.count == count, sourceLocation: sourceLocation)
            for steps in [1, 2] { #expect(try run(steps: steps) == whole, sourceLocation: sourceLocation) }
        }
    }

    @Test func everyStreamResumesWhereItWas() throws {
        let nested = "{\"n\":1,\"a\":[{\"r\":[1,\n[2]]},{},{\"r\":[\"3\"],\"r\":[9]},\n{\"r\":[4,{\"k\":?}]}]}".bytes
        try expectResumes(nested, count: 4) { try $0.elements(Record.self, from: $1, at: "a[*].r") }
        try expectResumes(nested, count: 4) { try $0.parallelElements(Record.self, from: $1, at: "a[*].r") }
        try expectResumes(nested, count: 1) { try $0.elements(Record.self, from: $1, at: "a[2].r", keeping: ["n"]) }
        try expectResumes(nested, count: 3) { try $0.matches(Record.self, from: $1, at: "a[*].r[0]") }
        try expectResumes(nested, count: 4) { try $0.matches(Record.self, from: $1, at: "a[*].r[*]") }
        try expectResumes("\u{FEFF}{\"a\":1,\"b\":[2], \"a\":3}".bytes, count: 3) {
            try $0.entries(Record.self, from: $1)
        }
        try expectResumes("[1]".bytes, count: 1) { try $0.matches(Record.self, from: $1, at: .root) }
        try expectResumes("1 2[3]\n{\"a\":\n4}5 ?".bytes, count: 5) { try $0.values(Record.self, from: $1) }
        try expectResumes("[1,2,3,4,5,\"x\",6]".bytes, count: 3) { try $0.elements(Int.self, from: $1).batches(of: 2) }
        try expectResumes([UInt8]("[\"é\",2,3]".data(using: .utf16)!), count: 3) {
            try $0.elements(Record.self, from: $1)
        }
        try expectResumes([], count: 0) { try $0.lines(Record.self, from: $1) }
        let shapes = #"[{"r":{"v":1}},{"r":{"0":{"v":2},"4":7,"5":{"v":3}}},{"r":{}},{"r":[{"v":4},5]}]"#.bytes
        try expectResumes(shapes, .lenient, count: 4) { try $0.elements(Located<Box<Int>>.self, from: $1, at: "[*].r") }
        try expectResumes(shapes, .lenient, count: 4) {
            try $0.parallelElements(Located<Box<Int>>.self, from: $1, at: "[*].r")
        }
    }

    @Test func linesResumeWithTheirRepairs() throws {
        let lines = "?\n{\"v\":1} \r\n\n[]\n{\"v\":2}\r{\"v\":\r{\"v\":3}\n\0\0\u{1E}{\"v\":4}\u{1E}{\"v\":5}\n{\n7"
            .bytes
        try expectResumes(lines, .lenient, count: 5) { try $0.lines(Located<Box<Int>>.self, from: $1) }
        try expectResumes(lines, .lenient, count: 5) { try $0.parallelLines(Located<Box<Int>>.self, from: $1) }
        let nested = "{\"a\":[1,\r2,\r3],\"b\":0}\n?\n{\"a\":[4]}\n".bytes
        try expectResumes(nested, .lenient, count: 4) { try $0.lines(Record.self, from: $1, at: "a[*]") }
        try expectResumes(nested, count: 3) { try $0.values(Record.self, from: $1, at: "a[*]") }
        #if LINKS_ZLIB
        try expectResumes(gzip(lines), .lenient, count: 5) { try $0.lines(Located<Box<Int>>.self, from: $1) }
        try expectResumes(gzip(lines), .lenient, count: 5) { try $0.parallelLines(Located<Box<Int>>.self, from: $1) }
        #endif
    }

    @Test func readingAPartSeeksToIt() throws {
        let file = folder.file("[\((0..<30_000).map(String.init).joined(separator: ","))]".bytes)
        let seen = Recorder<DecodingProgress>()
        let part = try StreamDecoder().parts(of: file, count: 10)[8]
        let records = try StreamDecoder().with { $0.onProgress = seen.add }.elements(
            Int.self, from: .part(part, of: file)
        ).collect()
        #expect(
            records.count > 2500 && seen.all.last?.bytesRead == records.count * 6
                && seen.all.last?.totalBytes == records.count * 6)
    }

    @Test func whatRemainsOfALogTakesInWhatIsAdded() throws {
        let file = folder.file("1\n2".bytes)
        let stream = try StreamDecoder().lines(Int.self, from: .file(file))
        #expect(try stream.collect() == [1, 2])
        try Data("1\n2\n3\n".utf8).write(to: file)
        #expect(try StreamDecoder().lines(Int.self, from: .part(#require(stream.remainder), of: file)).collect() == [3])
        #expect(try StreamDecoder().lines(Int.self, from: .pipe("1\n".bytes)).remainder == nil)
    }

    @Test func aRecordThatWasHalfWrittenIsNeitherLostNorCut() throws {
        for parallel in [false, true] {
            let file = folder.file("[1]\n[".bytes)
            let decoder = StreamDecoder.lenient
            let stream =
                try parallel
                ? decoder.parallelLines([Int].self, from: .file(file)) : decoder.lines([Int].self, from: .file(file))
            #expect(try stream.collect() == [[1]])
            try Data("[1]\n[2]\n[3]\n".utf8).write(to: file)
            #expect(
                try StreamDecoder().lines([Int].self, from: .part(#require(stream.remainder), of: file)).collect() == [
                    [2], [3],
                ])
        }
        let file = folder.file("1 12".bytes)
        let stream = try StreamDecoder().values(Int.self, from: .file(file))
        #expect(try stream.collect() == [1, 12])
        try Data("1 1234 5".utf8).write(to: file)
        let rest = try #require(stream.remainder)
        #expect(throws: JSONIOError.self) { try StreamDecoder().values(Int.self, from: .part(rest, of: file)) }
    }

    @Test func oddFilesFitTheirOwnParts() throws {
        let decoder = StreamDecoder.lenient
        let marked = folder.file("\u{FEFF}{bad\n1\n2\n".bytes)
        let first = try decoder.lines(Int.self, from: .part(decoder.lineParts(of: marked, count: 3)[0], of: marked))
        #expect(
            try first.collect() == []
                && decoder.lines(Int.self, from: .part(#require(first.remainder), of: marked)).collect() == [])
        let lone = folder.file(#"[{"a":2},{"a":[1,3]},{"a":4}]"#.bytes)
        let parts = try decoder.parts(of: lone, count: 3, at: "[*].a")
        #expect(
            try parts.flatMap { try decoder.elements(Int.self, from: .part($0, of: lone), at: "[*].a").collect() } == [
                2, 1, 3, 4,
            ])
        let empty = folder.file("{}".bytes)
        #expect(
            try decoder.entries(
                Int.self, from: .part(decoder.parts(of: empty, count: 1, at: "*")[0], of: empty), at: "*"
            ).collect() == [])
    }

    @Test func aPartOfLinesIsNeverJudgedAsAWholeInput() throws {
        let file = folder.file("{\"a\":1}\n{\n?  \n{\"b\":2}\n".bytes)
        let parts = try StreamDecoder().lineParts(of: file, count: 30)
        #expect(
            try parts.flatMap {
                try StreamDecoder.lenient.lines(Int.self, from: .part($0, of: file), at: "a").collect()
            } == [1])
        let errors = parts.compactMap { part in
            errorOf { try StreamDecoder().lines(JSONValue.self, from: .part(part, of: file)).collect() }?.syntax
        }
        #expect(errors.map { "\($0.byteOffset) \($0.line) \($0.path)" } == ["9 1 [0]", "10 1 [0]"])
    }

    @Test func aPartThatDoesNotFitIsRefused() throws {
        let text = #"{"a":[1,2,3,4],"b":[5]}"#
        let (decoder, file) = (StreamDecoder(), folder.file(text.bytes))
        let part = try decoder.parts(of: file, count: 2, at: "a")[1]
        func expectRefusal(_ words: String, sourceLocation: SourceLocation = #_sourceLocation, _ body: () throws -> Any)
        {
            let error = errorOf(body) as? JSONIOError
            #expect(
                error?.kind == .badPart && error?.description.contains(words) == true, "\(error as Any)",
                sourceLocation: sourceLocation)
        }
        for (other, words) in [
            (text + "\n", "24 bytes"), (String(text.dropLast()), "22 bytes"),
            (text.replacing("5", with: "6"), "contents"),
        ] {
            expectRefusal(words) {
                try decoder.elements(Int.self, from: .part(part, of: folder.file(other.bytes)), at: "a")
            }
        }
        expectRefusal(#"elements at "a", not for elements at "b""#) {
            try decoder.elements(Int.self, from: .part(part, of: file), at: "b")
        }
        expectRefusal("not for entries") { try decoder.entries(Int.self, from: .part(part, of: file), at: "a") }
        expectRefusal("not for lines") { try decoder.parallelLines(Int.self, from: .part(part, of: file)) }
        expectRefusal("elements") { try decoder.decode([Int].self, from: .part(part, of: file), at: "a") }
        expectRefusal("regular") {
            try decoder.elements(Int.self, from: .part(part, of: URL(fileURLWithPath: "/dev/null")), at: "a")
        }
        expectRefusal("not 0") { try decoder.parts(of: file, count: 0) }
        expectRefusal("gzip") { try decoder.parts(of: folder.file(gzip(text.bytes)), count: 2) }
        expectRefusal("gzip") { try decoder.lineParts(of: folder.file(gzip(text.bytes)), count: 2) }
        #expect(errorOf { try decoder.parts(of: folder.file("[1,?]".bytes), count: 2) }?.syntax?.byteOffset == 3)

        // In a large file, the text at a cut is compared too.
        var large = String(repeating: "[1234567]\n", count: 50_000).bytes
        let half = try decoder.lineParts(of: folder.file(large), count: 2)[1]
        large.swapAt(249_999, 249_995)
        expectRefusal("contents") { try decoder.lines([Int].self, from: .part(half, of: folder.file(large))) }
    }

    @Test func aDamagedPartIsAnErrorOrReadsWithoutATrap() throws {
        let file = folder.file(#"{"a":[{"r":[1,2]},{"r":[3,4]}]}"#.bytes)
        let part = try StreamDecoder().parts(of: file, count: 3, at: "a[*].r")[1]
        let json = try StreamDecoder().decode(JSONValue.self, from: JSONEncoder().encode(part)).description
        #expect(
            "\(errorOf { try StreamDecoder.lenient.decode(FilePart.self, from: .string(json.replacing(#""version":1"#, with: #""version":2"#))) }!)"
                .contains("format 2"))
        var refusals = 0
        for match in json.matches(of: /:\d+|\{"key":"\w"\}|\{"count":\d\}/) {
            for replacement in match.output.hasPrefix(":")
                ? [":-1", ":0", ":7", ":\(Int.max)"] : ["{}", #"{"count":1}"#, #"{"key":"a"},{"count":1}"#]
            {
                let found = StreamResult {
                    let damaged = try StreamDecoder.lenient.decode(
                        FilePart.self, from: .string(json.replacingCharacters(in: match.range, with: replacement)))
                    return try StreamDecoder().elements(Int.self, from: .part(damaged, of: file), at: "a[*].r")
                }
                if found.failure != nil { refusals += 1 }
            }
        }
        #expect(refusals > 30)
    }

    /// These samples are what users have stored. They are never rewritten; a new format adds its own.
    @Test func storedPartsOfEveryFormatOpen() throws {
        struct Sample: Decodable {
            let file: String, call: String, at: String, part: FilePart, count: Int
            let first: String?
        }
        let samples = try StreamDecoder().lines(Sample.self, from: .file(RealData.fixture("parts/format-1.jsonl")))
            .collect()
        #expect(Set(samples.map(\.call)).count == 5)
        for sample in samples {
            #if !LINKS_ZLIB
            if sample.file.hasSuffix(".gz") { continue }
            #endif
            let (source, path, decoder) = (
                JSONSource.part(sample.part, of: RealData.fixture("parts/" + sample.file)),
                try JSONPath(parsing: sample.at), StreamDecoder()
            )
            let records: [Record] =
                switch sample.call {
                case "elements": try decoder.elements(Record.self, from: source, at: path).collect()
                case "entries": try decoder.entries(Record.self, from: source, at: path).collect().map(\.value)
                case "matches": try decoder.matches(Record.self, from: source, at: path).collect()
                case "lines": try decoder.lines(Record.self, from: source, at: path).collect()
                default: try decoder.values(Record.self, from: source, at: path).collect()
                }
            #expect(
                records.count == sample.count
                    && records.first.map { "\($0.path) \($0.byteOffset) \($0.value.string)" } == sample.first)
        }
    }
}
