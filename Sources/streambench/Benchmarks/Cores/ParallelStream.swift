import Foundation
import StreamDecode

/// One of the parallel streams on a file of airports, with what it is measured against.
struct ParallelStream {
    enum Kind: String, CaseIterable {
        case parallelElements, parallelLines
    }

    /// Each time comes from a process of its own, as the second of two runs from memory.
    static let timingOptions: [String] = ["--loaded", "--repeat", "2"]

    let kind: Kind
    let model: AirportModel
    private let threads: Int
    private let parser: ParserName
    private let file: URL
    private let data: Data
    private var decoder: StreamDecoder

    /// Writes the file, and checks that the stream gives the records.
    init(_ kind: Kind, model: AirportModel, of records: [Airport], threads: Int, parser: ParserName, in folder: URL)
        throws
    {
        self.kind = kind
        self.model = model
        self.threads = threads
        self.parser = parser
        self.file = folder.appendingPathComponent(kind.rawValue)
        let layout: Generator.Layout = kind == .parallelLines ? .lines : .array
        try Generator.write(.records(records.count), of: Generator.Kind.airports.record, as: layout, to: file)
        self.data = try Data(contentsOf: file)
        self.decoder = StreamDecoder(parser).onOneCore
        decoder.maxThreads = threads
        guard try streamedAirports(as: model.type) == records else {
            throw RunError("\(kind) differs from JSONDecoder.")
        }
    }

    func serialSeconds() throws -> Double { try seconds(of: serialScenario, processes: 1) }
    func parallelSeconds() throws -> Double { try seconds(of: parallelScenario, processes: 1) }

    /// The time for each file when as many processes as threads each read it on one thread, all at once.
    func processSeconds() throws -> Double { try seconds(of: serialScenario, processes: threads) }

    /// The part of the processor time that only the caller's thread can spend. The caller waits so often that one other
    /// thread keeps ahead of it, and so it never helps to build records. It drops them while it waits.
    func serialShare(fromFile: Bool) throws -> Double { try serialShare(of: model.type, fromFile: fromFile) }

    private func serialShare<Record: Decodable & Sendable>(of type: Record.Type, fromFile: Bool) throws -> Double {
        var decoder = decoder
        decoder.maxThreads = 2
        let batch = 256
        let (seconds, count) = try timed { try serialScenario.run(.loaded(data), decoder, record: type) as? Int ?? 0 }
        let pause = 2 * seconds * Double(batch) / Double(max(count, 1))
        let stream = try open(type, decoder, fromFile ? .file(file) : .data(data))
        // For the first record the caller would have to wait, and so it helps.
        _ = try stream.next()
        Thread.sleep(forTimeInterval: seconds / 4)
        var (held, paused) = ([Record](), 0.0)
        let (threadStart, processStart) = (Self.threadTime, Self.processTime)
        while let record = try stream.next() {
            held.append(consume record)
            guard held.count == batch else { continue }
            let start = Self.threadTime
            held.removeAll(keepingCapacity: true)
            // A thread that slept would find its caches cold.
            let end = Uptime.seconds + pause
            while Uptime.seconds < end {}
            paused += Self.threadTime - start
        }
        return (Self.threadTime - threadStart - paused) / (Self.processTime - processStart - paused)
    }

    private var serialScenario: Scenario { kind == .parallelLines ? .lines : .elements }
    private var parallelScenario: Scenario { kind == .parallelLines ? .parallelLines : .parallelElements }

    private func seconds(of scenario: Scenario, processes: Int) throws -> Double {
        let work =
            scenario.arguments + Self.timingOptions + [
                "--no-parse-ahead", "--threads", "\(threads)", "--model", model.rawValue,
            ]
        let running = try (0..<processes).map { _ in try Measurement.start(work, parser: parser, file: file) }
        return 1 / (try running.reduce(0) { $0 + 1 / (try $1().seconds) })
    }

    private func streamedAirports(as type: (some Codable & Sendable).Type) throws -> [Airport] {
        try JSONDecoder().decode([Airport].self, from: JSONEncoder().encode(open(type, decoder, .data(data)).collect()))
    }

    private func open<Record: Decodable & Sendable>(_ type: Record.Type, _ decoder: StreamDecoder, _ source: JSONSource)
        throws -> DecodedStream<Record>
    {
        try kind == .parallelLines
            ? decoder.parallelLines(type, from: source) : decoder.parallelElements(type, from: source)
    }

    private static var threadTime: Double { seconds(of: CLOCK_THREAD_CPUTIME_ID) }
    private static var processTime: Double { seconds(of: CLOCK_PROCESS_CPUTIME_ID) }

    private static func seconds(of clock: clockid_t) -> Double {
        var time = timespec()
        clock_gettime(clock, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }
}
