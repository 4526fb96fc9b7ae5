import Foundation

/// One piece of work in a process of its own, so that its peak memory is its alone.
struct Measurement {
    let peakBytes: Int
    let seconds: Double

    static func idle() throws -> Measurement {
        try inOwnProcess(Scenario.idle.arguments, file: URL(fileURLWithPath: "/dev/null"))
    }

    /// Runs `streambench measure`, which reads `file` by name or from a pipe.
    static func inOwnProcess(_ work: [String], file: URL, piped: Bool = false) throws -> Measurement {
        let process = Process()
        let output = Pipe()
        process.executableURL = Bundle.main.executableURL
        process.arguments = ["measure"] + work + [piped ? "-" : file.path]
        process.standardOutput = output
        let feeder = Process()
        if piped {
            let pipe = Pipe()
            feeder.executableURL = URL(fileURLWithPath: "/bin/cat")
            feeder.arguments = [file.path]
            (feeder.standardOutput, process.standardInput) = (pipe, pipe)
            try feeder.run()
        }
        try process.run()
        let fields = String(decoding: try output.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self).split(
            whereSeparator: \.isWhitespace)
        process.waitUntilExit()
        if piped { feeder.waitUntilExit() }
        guard fields.count == 2, let peakBytes = Int(fields[0]), let seconds = Double(fields[1]) else {
            throw RunError("the process that measures '\(work.joined(separator: " "))' failed.")
        }
        return Measurement(peakBytes: peakBytes, seconds: seconds)
    }
}

extension Command {
    /// The other end of `Measurement.inOwnProcess`.
    static let measure: Command = Command(
        name: "measure", summary: "Do one piece of work, and print the peak memory and the seconds.",
        operands: "LINEUP CONTENDER FILE", operandCount: 3...3,
        options: [Option("--repeat", "N", help: "Do it this often, for a profiler.")]
    ) { arguments in
        let (group, name, path) = (arguments.operands[0], arguments.operands[1], arguments.operands[2])
        let contender = Lineup(rawValue: group)?.contenders.first { $0.name == name }
        let worst = group == "worst" ? WorstCase.all.first { $0.name == name } : nil
        guard let work = contender?.run ?? Scenario(rawValue: name)?.run ?? worst?.run else {
            throw UsageError("unknown work '\(name)'.")
        }
        for _ in try 1..<(arguments.number("--repeat", atLeast: 1) ?? 1) { _ = try work(.named(path)) }
        let (seconds, _) = try timed { try work(.named(path)) }
        Console.print("\(PeakMemory.ofThisProcess) \(seconds)")
    }
}
