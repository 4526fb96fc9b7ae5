import Foundation

/// One piece of work in a process of its own, so that its peak memory is its alone.
struct Measurement {
    let peakBytes: Int
    let seconds: Double
    /// A word that the work ended with, if it has one.
    var remark: String = ""

    static func idle() throws -> Measurement {
        try inOwnProcess(Scenario.idle.arguments, file: URL(fileURLWithPath: "/dev/null"))
    }

    /// Runs `streambench measure`, which reads `file` by name or from a pipe. A pipe decompresses a `.gz` or `.zst` file.
    static func inOwnProcess(_ work: [String], parser: ParserName? = nil, file: URL, piped: Bool = false) throws
        -> Measurement
    {
        try start(work, parser: parser, file: file, piped: piped)()
    }

    /// Starts that process, and returns a call that waits for it.
    static func start(_ work: [String], parser: ParserName?, file: URL, piped: Bool = false) throws
        -> () throws -> Measurement
    {
        let process = Process()
        let output = Pipe()
        process.executableURL = Bundle.main.executableURL
        process.arguments =
            ["measure"] + work + [piped ? "-" : file.path] + (parser.map { ["--parser", $0.rawValue] } ?? [])
        process.standardOutput = output
        let feeder = Process()
        if piped {
            let pipe = Pipe()
            feeder.executableURL = URL(fileURLWithPath: "/usr/bin/env")
            feeder.arguments =
                (["gz": ["gzip", "-dc"], "zst": ["zstd", "-dc"]][file.pathExtension] ?? ["cat"]) + [file.path]
            (feeder.standardOutput, process.standardInput) = (pipe, pipe)
            try feeder.run()
        }
        try process.run()
        return {
            let fields = String(decoding: try output.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self).split(
                whereSeparator: \.isWhitespace)
            process.waitUntilExit()
            if piped { feeder.waitUntilExit() }
            guard fields.count >= 2, let peakBytes = Int(fields[0]), let seconds = Double(fields[1]) else {
                throw RunError("the process that measures '\(work.joined(separator: " "))' failed.")
            }
            return Measurement(peakBytes: peakBytes, seconds: seconds, remark: fields.dropFirst(2).joined())
        }
    }
}
