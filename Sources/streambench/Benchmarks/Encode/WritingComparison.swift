import Foundation
import StreamDecode

/// How fast the models of one file are written.
struct WritingComparison: Encodable {
    struct Row: Encodable {
        let way: WritingWay
        let medianSeconds: Double
        let speedOverJSONEncoder: Double
    }

    let file: String
    /// What `JSONEncoder` writes.
    let bytes: Int
    let runs: Int
    let rows: [Row]

    init(_ workload: Workload, runs: Int) throws {
        try workload.prepare()
        Console.status("\(workload.name): checking")
        let works = try workload.lineup.writers(of: .named(workload.file.path)).works
        let outputs = try works.map { try $0.write().data }
        // As values, since `JSONEncoder` writes keys in any order.
        let values = try outputs.map { try StreamDecoder().values(JSONValue.self, from: .data($0)).collect() }
        for (work, found) in zip(works, values) where found != values[0] {
            throw RunError("\(workload.name): \(work.way.title) and JSONEncoder write different values.")
        }
        let bytes = outputs[0].count
        let samples = try Rounds.interleaved(
            works.map { work in { try Rounds.seconds(forBytes: bytes, work.write) } }, runs: runs)
        self.file = workload.name
        self.bytes = bytes
        self.runs = samples[0].count
        self.rows = zip(works, samples).map { work, rounds in
            Row(
                way: work.way, medianSeconds: rounds.median,
                speedOverJSONEncoder: Rounds.medianRatio(samples[0], rounds))
        }
    }

    /// One table of all files.
    static func summary(of files: [WritingComparison]) -> String {
        let ways = WritingWay.allCases.filter { $0 != .macro || Lineup.hasMacroModels }
        let header = ["× JSONEncoder", "size"] + ways.map(\.title)
        let rows = files.map { file in
            [file.file, file.bytes.asSize]
                + ways.map { way in
                    file.rows.first { $0.way == way }
                        .map { way == .reference ? $0.medianSeconds.asTime : $0.speedOverJSONEncoder.fixed(1) + "×" }
                        ?? "-"
                }
        }
        return Table(rows: [header] + rows, rightAligned: Set(1..<header.count)).description
    }
}
