import Foundation
import StreamDecode

/// The generated files of `streambench dumps`. All but the provinces and the tweets hold airports.
struct DumpFiles {
    enum Kind: String, CaseIterable {
        case lines = "airports.jsonl"
        case gzip = "airports.jsonl.gz"
        case zstd = "airports.jsonl.zst"
        case array = "airports.json"
        case graph = "graph.json"
        case provinces = "provinces.json"
        case tweets = "tweets.jsonl"
    }

    let bytes: Int
    private let folder: URL

    init(_ kinds: [Kind], bytes: Int, in folder: URL) throws {
        (self.bytes, self.folder) = (bytes, folder)
        Console.status("generating")
        // The system would otherwise write them out during the first round.
        defer { sync() }
        for kind in Kind.allCases where kinds.contains(kind) || kind == .lines && kinds.contains(.gzip) {
            try generate(kind)
        }
    }

    subscript(kind: Kind) -> URL { folder.appendingPathComponent(kind.rawValue) }

    private var lines: URL { self[.lines] }
    /// A tenth of the array, since jq holds it whole.
    private var shortArray: URL { folder.appendingPathComponent("short.json") }

    private func generate(_ kind: Kind) throws {
        let airport = Generator.Kind.airports.record
        switch kind {
        case .lines: try Generator.write(.bytes(bytes), of: airport, as: .lines, to: lines)
        case .tweets: try Generator.write(.bytes(bytes), of: { $0.tweet() }, as: .lines, to: self[kind])
        case .gzip, .zstd:
            let name = kind == .gzip ? "gzip" : "zstd"
            let packer = try Process.run(URL(fileURLWithPath: "/usr/bin/env"), arguments: [name, "-qk", lines.path])
            packer.waitUntilExit()
            guard packer.terminationStatus == 0 else { throw RunError("\(name) failed, or is not installed.") }
        case .array:
            try Generator.write(.bytes(bytes), of: airport, as: .array, to: self[kind])
            try Generator.write(.bytes(bytes / 10), of: airport, as: .array, to: shortArray)
        case .provinces:
            try Generator.write(.bytes(bytes), of: Generator.Kind.provinces.record, as: .array, to: self[kind])
        case .graph:
            try Data().write(to: self[kind])
            let file = try FileHandle(forWritingTo: self[kind])
            for (seed, lead) in [(1, #"{"graph":{"nodes":"#), (2, #","edges":"#)] {
                var generator = Generator(seed: seed)
                try file.write(contentsOf: Data(lead.utf8))
                try generator.write(.bytes(bytes / 2), of: airport, as: .array, to: file)
            }
            try file.write(contentsOf: Data(#"},"name":"routes"}"#.utf8))
            try file.close()
        }
    }

    /// The seconds that `jq -c '.[]'` takes for `shortArray`, or nil if there is no jq.
    func timeJQ() throws -> Double? {
        let jq = Process()
        (jq.executableURL, jq.arguments) = (URL(fileURLWithPath: "/usr/bin/env"), ["jq", "-c", ".[]", shortArray.path])
        (jq.standardOutput, jq.standardError) = (FileHandle.nullDevice, FileHandle.nullDevice)
        let seconds = try timed {
            try jq.run()
            jq.waitUntilExit()
        }.seconds
        return jq.terminationStatus == 0 ? seconds : nil
    }

    /// What a scenario writes for its file of lines.
    func output(of scenario: Scenario) throws -> URL {
        try Scenario.output(of: scenario, for: .named(self[scenario == .editTweets ? .tweets : .lines].path))
    }

    /// Checks what a scenario has written, and says what it is.
    func check(_ scenario: Scenario) throws -> String? {
        switch scenario {
        case .rawFilter: "\((try checkFiltered() * 100).fixed(0))% kept, byte for byte"
        case .edit: "\(try checkEdited()) lines, the rest byte for byte"
        case .editTweets:
            "\(try SmallTweet.checkRenamed(self[.tweets], as: output(of: scenario))) lines, the rest byte for byte"
        case .graph: "\(try checkGraph()) records read back equal"
        default: nil
        }
    }

    /// Checks that each line has its number as the elevation, and that all other values have the text that they had.
    private func checkEdited() throws -> Int {
        func records(_ file: URL) throws -> DecodedStream<OrderedEntries<RawJSON>> {
            try StreamDecoder().lines(OrderedEntries<RawJSON>.self, from: .file(file))
        }
        let edited = try records(output(of: .edit))
        var count = 0
        try records(lines).forEach { record in
            let expected = record.map { ($0.key, $0.key == "elevation" ? Data("\(count)".utf8) : $0.value.data) }
            guard try edited.next()?.elementsEqual(expected, by: { ($0.key, $0.value.data) == $1 }) == true else {
                throw RunError("line \(count + 1) was not written as it was read.")
            }
            count += 1
        }
        guard try edited.next() == nil else { throw RunError("more lines were written than were read.") }
        return count
    }

    private func checkGraph() throws -> Int {
        let (expected, file) = (try StreamDecoder().lines(Airport.self, from: .file(lines)), try output(of: .graph))
        var (count, isEqual) = (0, true)
        try StreamDecoder().elements(Airport.self, from: .file(file), at: "*").forEach {
            (count, isEqual) = (count + 1, try expected.next() == $0 && isEqual)
        }
        guard isEqual, try expected.next() == nil else {
            throw RunError("the graph does not have the records that were read.")
        }
        return count
    }

    /// Checks that the filtered file is just the lines that were to be kept, and returns their share of the bytes.
    private func checkFiltered() throws -> Double {
        let (input, output) = (
            try Data(contentsOf: lines, options: .alwaysMapped),
            try Data(contentsOf: output(of: .rawFilter), options: .alwaysMapped)
        )
        var (read, written, isEqual) = (0, 0, true)
        try StreamDecoder().lines(Airport.self, from: .file(lines)).forEach { airport in
            let end = input.withUnsafeBytes { $0[read...].firstIndex(of: 0x0A) ?? $0.count - 1 } + 1
            defer { read = end }
            guard Scenario.isKept(elevation: airport.elevation), isEqual else { return }
            isEqual =
                written + end - read <= output.count && output[written..<written + end - read] == input[read..<end]
            written += end - read
        }
        guard isEqual, written == output.count else {
            throw RunError("the lines that were written differ from those that were read.")
        }
        return Double(written) / Double(input.count)
    }
}
