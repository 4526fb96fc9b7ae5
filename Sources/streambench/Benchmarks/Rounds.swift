/// Timing in rounds, each of which runs every piece of work once, in a new order, so that all meet the same machine.
enum Rounds {
    /// The rounds stop early after this many seconds, though never before the third.
    private static let timeBudget: Double = 60

    /// The seconds that each piece of work returned, by round.
    static func interleaved(_ works: [() throws -> Double], runs: Int) throws -> [[Double]] {
        var samples = works.map { _ in [Double]() }
        let start = Uptime.seconds
        for round in 0..<runs where round < 3 || Uptime.seconds - start < timeBudget {
            Console.status("round \(round + 1) of \(runs)")
            for index in works.indices.shuffled() { samples[index].append(try works[index]()) }
        }
        return samples
    }

    /// Ratios are taken within each round, so that a machine that changes speed midway does not skew them.
    static func medianRatio(_ first: [Double], _ second: [Double]) -> Double {
        zip(first, second).map(/).median
    }

    /// The time of one run. Work on few bytes is done many times, so that the clock can resolve it.
    static func seconds(forBytes bytes: Int, _ work: () throws -> Any) throws -> Double {
        let repeats = max(200_000 / max(bytes, 100), 1)
        return try timed {
            for _ in 1..<repeats { _ = try work() }
            return try work()
        }.seconds / Double(repeats)
    }
}

extension [Double] {
    var median: Double { sorted()[count / 2] }
}
