import StreamDecode

extension Command {
    /// The other end of `Measurement.inOwnProcess`.
    static let measure: Command = Command(
        name: "measure", summary: "Do one piece of work, and print the peak memory and the seconds.",
        operands: "LINEUP WAY FILE", operandCount: 3...3,
        options: [
            Option("--parser", "NAME", help: "built-in or yajl. Default: the library's."),
            Option("--repeat", "N", help: "Do it this often, for a profiler."),
            Option("--loaded", help: "Read the file into memory first, as compare does for its times."),
            Option("--no-parse-ahead", help: "Run a scenario without parse-ahead."),
            Option("--threads", "N", help: "The threads for a scenario's parallel stream."),
            Option("--model", "KIND", help: "decodable (default) or macro, for a scenario's stream."),
        ]
    ) { arguments in
        let (group, name, path) = (arguments.operands[0], arguments.operands[1], arguments.operands[2])
        var decoder = StreamDecoder(try arguments.choice("--parser"))
        decoder.parsesAhead = !arguments.has("--no-parse-ahead")
        decoder.maxThreads = try arguments.number("--threads", atLeast: 1)
        let model: AirportModel = try arguments.choice("--model") ?? .decodable
        guard
            let work = try work(name, in: group, decoder: decoder, model: model) ?? writing(name, in: group, file: path)
        else {
            throw UsageError("unknown work '\(name)'.")
        }
        let input: BenchInput = arguments.has("--loaded") ? .loaded(try BenchInput.named(path).data()) : .named(path)
        for _ in try 1..<(arguments.number("--repeat", atLeast: 1) ?? 1) { _ = try work(input) }
        let (seconds, result) = try timed { try work(input) }
        Console.print("\(PeakMemory.ofThisProcess) \(seconds)" + (group == EndlessInput.group ? " \(result)" : ""))
    }

    /// The models are read once, before the work.
    private static func writing(_ name: String, in group: String, file: String) throws -> ((BenchInput) throws -> Any)?
    {
        let lineup =
            group.hasPrefix(WritingWay.groupPrefix)
            ? Lineup(rawValue: String(group.dropFirst(WritingWay.groupPrefix.count))) : nil
        return try lineup?.writers(of: .named(file)).works.first { $0.way.rawValue == name }.map { work in
            { _ in try work.write() }
        }
    }

    private static func work(_ name: String, in group: String, decoder: StreamDecoder, model: AirportModel) -> (
        (BenchInput) throws -> Any
    )? {
        switch group {
        case Scenario.group:
            return Scenario(rawValue: name).map { scenario in { try scenario.run($0, decoder, record: model.type) } }
        case WorstCase.group, WorstCase.rivalGroup:
            let recipe = WorstCase(rawValue: name)?.recipe
            let decode = group == WorstCase.group ? recipe?.decode : recipe?.rival?.decode
            return decode.map { decode in { try decode($0.data(), decoder.onOneCore) } }
        case EndlessInput.group:
            return EndlessInput(rawValue: name).map { endless in { _ in try endless.readUntilRefused(with: decoder) } }
        default:
            return Lineup(rawValue: group)?.contenders
                .first { $0.way.rawValue == name && $0.parser?.kind ?? decoder.parser == decoder.parser }?.run
        }
    }
}
