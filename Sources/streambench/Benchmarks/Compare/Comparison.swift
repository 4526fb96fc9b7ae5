import Foundation
import StreamDecode

/// What was measured on one file.
struct Comparison: Encodable {
    struct Row: Encodable {
        let way: Way
        let parser: ParserName?
        /// The two together, for people.
        let contender: String
        let medianSeconds: Double
        /// Half the distance between the quartiles, as a share of the median.
        let spread: Double
        let megabytesPerSecond: Double
        /// How many times as fast as `JSONDecoder` with the same settings.
        let speedOverJSONDecoder: Double?
        /// How many times as long as yajl alone.
        let timeOverYajl: Double?
        let peakMemoryBytes: Int?
    }

    let file: String
    let bytes: Int
    let runs: Int
    let rows: [Row]
    /// Contenders that could not read the file, and the like.
    let notes: [String]

    /// With `ways`, only those and their references take part.
    init(_ workload: Workload, ways: [Way]?, runs: Int, measuresMemory: Bool) throws {
        try workload.prepare()
        let bytes = try workload.file.resolvingSymlinksInPath().resourceValues(forKeys: [.fileSizeKey]).fileSize ?? 0
        let input: BenchInput =
            bytes > Workload.maxTreeBytes ? .named(workload.file.path) : .loaded(try Data(contentsOf: workload.file))
        var notes = try Self.remarks(on: workload)
        let wanted = workload.lineup.contenders.filter { contender in
            ways?.contains { $0 == contender.way || $0.reference == contender.way } ?? true
        }
        guard !wanted.isEmpty else { throw UsageError("none of --ways is for \(workload.name).") }
        let contenders = try Self.checked(wanted, on: workload, input: input, notes: &notes)
        let samples = try Rounds.interleaved(
            contenders.map { contender in { try Rounds.seconds(forBytes: bytes) { try contender.run(input) } } },
            runs: runs)
        let byWay = Dictionary(zip(contenders.map(\.way), samples)) { first, _ in first }
        self.file = workload.name
        self.bytes = bytes
        self.runs = samples[0].count
        self.notes = notes
        self.rows = try zip(contenders, samples).map { contender, rounds in
            let times = rounds.sorted()
            let median = times[times.count / 2]
            return Row(
                way: contender.way, parser: contender.parser, contender: contender.title, medianSeconds: median,
                spread: (times[times.count * 3 / 4] - times[times.count / 4]) / 2 / median,
                megabytesPerSecond: Double(bytes) / 1e6 / median,
                speedOverJSONDecoder: byWay[contender.way.reference].map { Rounds.medianRatio($0, rounds) },
                timeOverYajl: byWay[.yajlAlone].map { Rounds.medianRatio(rounds, $0) },
                peakMemoryBytes: measuresMemory
                    ? try Measurement.inOwnProcess(
                        [workload.lineup.rawValue, contender.way.rawValue], parser: contender.parser,
                        file: workload.file
                    )
                    .peakBytes : nil)
        }
    }

    /// The contenders that can read the file. Throws unless all that build models build the same ones.
    private static func checked(
        _ contenders: [Contender], on workload: Workload, input: BenchInput, notes: inout [String]
    ) throws -> [Contender] {
        let isUsersFile = workload.lineup == .anyFile || workload.lineup == .anyLargeFile
        var first: (name: String, fingerprint: Data)?
        return try contenders.filter { contender in
            Console.status("\(workload.name): checking \(contender.title)")
            let fingerprint: Data?
            do {
                _ = try contender.run(input)
                fingerprint = isUsersFile ? try? contender.fingerprint?(input) : try contender.fingerprint?(input)
            } catch  where isUsersFile {
                notes.append("\(contender.title) cannot read this file, and is left out.")
                return false
            }
            if let fingerprint, let first, fingerprint != first.fingerprint {
                throw RunError("\(workload.name): \(contender.title) and \(first.name) give different results.")
            }
            first = first ?? fingerprint.map { (contender.title, $0) }
            return true
        }
    }

    private static func remarks(on workload: Workload) throws -> [String] {
        switch workload.lineup {
        case .anyFile:
            return [
                "With no model both decoders build a JSONValue, for which JSONDecoder has to try each type in turn."
            ]
        case .anyLargeFile:
            return [
                "Only the streaming contenders run on several values, or on more than \(Workload.maxTreeBytes.asSize)."
            ]
        case .untidy:
            let log = RepairLog()
            var decoder = StreamDecoder.lenient
            decoder.onRepair = log.record
            _ = try decoder.decode([UntidyAirport].self, from: .file(workload.file))
            return ["JSONDecoder's model has hand-written try? fallbacks. StreamDecode's repairs:\n\(log)"]
        default:
            return []
        }
    }
}

extension Comparison: CustomStringConvertible {
    var description: String {
        let cells = rows.map { row in
            [
                "  " + row.way.title, row.parser?.rawValue ?? "", row.medianSeconds.asTime,
                "±" + (row.spread * 100).fixed(1) + "%",
                row.megabytesPerSecond.fixed(0), row.speedOverJSONDecoder.map { $0.fixed(2) + "×" } ?? "-",
                row.timeOverYajl.map { $0.fixed(1) + "×" } ?? "-", row.peakMemoryBytes?.asSize ?? "-",
            ]
        }
        let header = [
            "\(file) (\(bytes.asSize))", "parser", "median", "spread", "MB/s", "vs JSONDecoder", "yajl's time",
            "peak memory",
        ]
        let columns = header.indices.filter { column in cells.contains { $0[column] != "-" } }
        let shown = ([header] + cells).map { row in columns.map { row[$0] } }
        return ([Table(rows: shown, rightAligned: Set(2...7)).description] + notes).joined(separator: "\n")
    }
}
