import Foundation
import StreamDecode

/// A use of the library whose memory `streambench memory` measures. All run with the default settings.
enum Scenario: String {
    case idle, reference, whole, totalOnly
    case elements, entries, lines, checkedLines, parallelElements, parallelLines
    case repairs, rewrite, readBack, inspect
    case tweets, editTweets
    case rawFilter, edit, graph, parts, cat
    case wildcard, merged, largeParent, cities, parents, kept

    /// It asks for `total` first, though the file has it last.
    private struct Envelope: Decodable {
        let total: Int
        let rows: [Airport]
    }

    private struct Total: Decodable {
        let total: Int
    }

    /// The file has the elevation as a number.
    private struct Mistyped: Decodable {
        let name: String
        let elevation: String
    }

    private struct Graph: Encodable {
        let nodes: Streamed<Airport>
        let edges: Streamed<Airport>
    }

    static let group: String = "scenario"

    var arguments: [String] { [Self.group, rawValue] }

    var title: String {
        switch self {
        case .reference: "JSONDecoder, whole envelope"
        case .whole: "decode, whole envelope"
        case .totalOnly: "decode, total only"
        case .checkedLines: "lines, strict and Checked"
        case .repairs: "elements, a repair in each, logged"
        case .rewrite: "elements, filter, RecordWriter"
        case .readBack: "JSONDecoder reads that back equal"
        default: rawValue
        }
    }

    var layout: Generator.Layout {
        switch self {
        case .reference, .whole, .totalOnly: .envelope
        case .entries, .inspect: .keyed
        case .lines, .checkedLines, .parallelLines, .rawFilter, .edit, .graph, .tweets, .editTweets: .lines
        default: .array
        }
    }

    /// - Parameter record: The model for the plain and the parallel streams of elements and lines.
    func run(_ input: BenchInput, _ decoder: StreamDecoder, record: (some Decodable & Sendable).Type = Airport.self)
        throws -> Any
    {
        switch self {
        case .idle: return ()
        case .reference: return try JSONDecoder().decode(Envelope.self, from: input.data())
        case .whole: return try decoder.decode(Envelope.self, from: input.source)
        case .totalOnly: return try decoder.decode(Total.self, from: input.source)
        case .elements: return try decoder.elements(record, from: input.source).count()
        case .entries: return try decoder.entries(Airport.self, from: input.source).count()
        case .lines: return try decoder.lines(record, from: input.source).count()
        case .checkedLines: return try Self.check(record, input, decoder)
        case .parallelElements: return try decoder.parallelElements(record, from: input.source).count()
        case .parallelLines: return try decoder.parallelLines(record, from: input.source).count()
        case .repairs: return try Self.repairEachRecord(input, decoder)
        case .rewrite: return try Self.rewrite(input, decoder)
        case .readBack: return try Self.readBack(input, decoder)
        case .rawFilter: return try Self.filterUntouched(input, decoder)
        case .edit: return try Self.editEachRecord(input, decoder)
        case .tweets: return try decoder.lines(SmallTweet.self, from: input.source).count()
        case .editTweets:
            return try SmallTweet.renameUsers(in: input.source, to: Self.output(of: self, for: input), decoder)
        case .graph: return try Self.writeGraph(input, decoder)
        case .parts: return try decoder.parts(of: Self.file(of: input), count: 100)
        case .wildcard, .merged, .largeParent, .cities, .parents, .kept:
            return try followPaths(in: input.source, decoder)
        case .inspect:
            let inspection = try Inspection(EventReading(decoder: decoder), files: [{ input.source }])
            return try inspection.draft(file: "-", isLines: false, readsAgain: true).models.source
        case .cat:
            let parser = ParserName.allCases.first { $0.kind == decoder.parser } ?? .builtIn
            return try RecordPrinter(
                Arguments(operands: [Self.file(of: input).path], values: ["--parser": parser.rawValue])
            )
            .print(to: .file(URL(fileURLWithPath: "/dev/null"))) { _ in }
        }
    }

    private static func check<Record: Decodable>(_ type: Record.Type, _ input: BenchInput, _ decoder: StreamDecoder)
        throws
    {
        var decoder = decoder
        decoder.strictness = StreamDecoder.strict.strictness
        try decoder.lines(Checked<Record>.self, from: input.source).forEach {
            if let problem = $0.problems.first { throw problem }
        }
    }

    private static func repairEachRecord(_ input: BenchInput, _ decoder: StreamDecoder) throws {
        let log = RepairLog()
        var decoder = decoder
        decoder.leniency = .all
        decoder.onRepair = log.record
        let records = try decoder.elements(Mistyped.self, from: input.source).count()
        guard log.count == records else { throw RunError("\(records) records had \(log.count) repairs.") }
    }

    private static func rewrite(_ input: BenchInput, _ decoder: StreamDecoder) throws {
        let writer = try RecordWriter(to: .file(try filteredCopy(of: input)))
        try forEachKept(input, decoder) { try writer.append($0) }
        try writer.finish()
    }

    private static func readBack(_ input: BenchInput, _ decoder: StreamDecoder) throws {
        var written = try JSONDecoder().decode([Airport].self, from: Data(contentsOf: try filteredCopy(of: input)))[...]
        var isEqual = true
        try forEachKept(input, decoder) { isEqual = written.popFirst() == $0 && isEqual }
        guard isEqual, written.isEmpty else {
            throw RunError("the records that were written differ from those that were read.")
        }
    }

    private static func forEachKept(_ input: BenchInput, _ decoder: StreamDecoder, _ body: (Airport) throws -> Void)
        throws
    {
        try decoder.elements(Airport.self, from: input.source).forEach {
            if isKept(elevation: $0.elevation) { try body($0) }
        }
    }

    private static func filterUntouched(_ input: BenchInput, _ decoder: StreamDecoder) throws {
        let writer = try RecordWriter(to: .file(try filteredCopy(of: input)), format: .lines)
        try decoder.lines(Raw<Airport>.self, from: input.source).forEach {
            if isKept(elevation: $0.value.elevation) { try writer.append($0.json) }
        }
        try writer.finish()
    }

    private static func editEachRecord(_ input: BenchInput, _ decoder: StreamDecoder) throws {
        let writer = try RecordWriter(
            to: .file(try output(of: .edit, for: input)), format: .lines, encoder: StreamEncoder())
        try decoder.lines(OrderedEntries<RawJSON>.self, from: input.source).forEach { record in
            var record = record
            record["elevation"] = try RawJSON(encoding: writer.count)
            try writer.append(record)
        }
        try writer.finish()
    }

    /// The two halves of the file, as two arrays in one object.
    private static func writeGraph(_ input: BenchInput, _ decoder: StreamDecoder) throws {
        let url = try file(of: input)
        let halves = try decoder.lineParts(of: url, count: 2).map {
            try decoder.lines(Airport.self, from: .part($0, of: url))
        }
        guard halves.count == 2 else { throw RunError("the file is too small to have two halves.") }
        let graph = Graph(nodes: Streamed(halves[0]), edges: Streamed(halves[1]))
        try StreamEncoder().encode(graph, to: .file(try output(of: .graph, for: input)))
    }

    static func output(of scenario: Scenario, for input: BenchInput) throws -> URL {
        try file(of: input).appendingPathExtension(scenario.rawValue)
    }

    static func isKept(elevation: Int) -> Bool { elevation > 7000 }

    private static func filteredCopy(of input: BenchInput) throws -> URL {
        try output(of: .rawFilter, for: input)
    }

    private static func file(of input: BenchInput) throws -> URL {
        guard case .named(let path) = input, path != "-" else { throw UsageError("this scenario needs a file.") }
        return URL(fileURLWithPath: path)
    }
}
