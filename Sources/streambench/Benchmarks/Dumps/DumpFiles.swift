import Foundation
import StreamDecode

/// The same generated airports as an array, as lines, and as lines that `gzip` has compressed.
struct DumpFiles {
    let array: URL
    let lines: URL
    let archive: URL
    /// A tenth of `array`, since jq holds it whole.
    let shortArray: URL
    /// What `Scenario.rawFilter` writes.
    let filtered: URL

    init(bytes: Int, in folder: URL) throws {
        self.array = folder.appendingPathComponent("airports.json")
        self.shortArray = folder.appendingPathComponent("short.json")
        self.lines = folder.appendingPathComponent("airports.jsonl")
        self.archive = lines.appendingPathExtension("gz")
        self.filtered = try Scenario.filteredCopy(of: .named(lines.path))
        Console.status("generating")
        try Generator.write(.bytes(bytes), of: Generator.Kind.airports.record, as: .array, to: array)
        try Generator.write(.bytes(bytes), of: Generator.Kind.airports.record, as: .lines, to: lines)
        try Generator.write(.bytes(bytes / 10), of: Generator.Kind.airports.record, as: .array, to: shortArray)
        let gzip = try Process.run(URL(fileURLWithPath: "/usr/bin/env"), arguments: ["gzip", "-k", lines.path])
        gzip.waitUntilExit()
        guard gzip.terminationStatus == 0 else { throw RunError("gzip failed, or is not installed.") }
        // The system would otherwise write them out during the first round.
        sync()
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

    /// Checks that the filtered file is just the lines that were to be kept, and returns their share of the bytes.
    func checkFiltered() throws -> Double {
        let (input, output) = (
            try Data(contentsOf: lines, options: .alwaysMapped), try Data(contentsOf: filtered, options: .alwaysMapped)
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
