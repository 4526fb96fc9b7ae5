import Foundation
import StreamDecode

/// How fast a reply is followed, with a model after each delta.
struct LiveComparison: Encodable, CustomStringConvertible {
    struct WholeReply: Encodable {
        let parser: String
        let decodingAgainSeconds: Double
        let snapshotsSeconds: Double
        let speedOverDecodingAgain: Double
    }

    /// One delta and its snapshot, near the end of a reply.
    struct OneSnapshot: Encodable {
        let shape: String
        let bytes: Int
        let seconds: Double
        /// The caller still holds the snapshot before, so what has grown must be copied.
        let secondsHoldingTheLast: Double
    }

    private static let deltaBytes: Int = 16

    let bytes: Int
    let wholeReply: [WholeReply]
    let oneSnapshot: [OneSnapshot]

    /// - Parameter size: That of the reply, and the only one for single snapshots. Nil for the usual ones.
    init(size: Int?, runs: Int) throws {
        let text = try LiveReply.records(bytes: size ?? 135_000)
        self.bytes = text.count
        self.wholeReply = try ParserName.allCases.map { try Self.follow(text, with: $0, runs: runs) }
        let sizes = size.map { [$0] } ?? [10_000, 100_000, 1_000_000]
        self.oneSnapshot = try [("many records", LiveReply.records), ("one long string", LiveReply.longString)].flatMap
        {
            shape, make in try sizes.map { try Self.timeSnapshot(of: make($0), shape: shape, runs: runs) }
        }
    }

    var description: String {
        let whole = wholeReply.map {
            [
                $0.parser, $0.decodingAgainSeconds.asTime, $0.snapshotsSeconds.asTime,
                $0.speedOverDecodingAgain.fixed(0) + "×",
            ]
        }
        let single = oneSnapshot.map {
            [$0.shape, $0.bytes.asSize, $0.seconds.asTime, $0.secondsHoldingTheLast.asTime]
        }
        return """
            A reply of \(bytes.asSize) in deltas of \(Self.deltaBytes) bytes, with a model after each. Medians of interleaved rounds.

            \(Table(rows: [["parser", "close and decode again", "snapshots", "speed"]] + whole, rightAligned: [1, 2, 3]))

            \(Table(rows: [["one snapshot of", "size", "time", "holding the last"]] + single, rightAligned: [1, 2, 3]))
            """
    }

    private static func deltas(of text: ArraySlice<UInt8>) -> [ArraySlice<UInt8>] {
        stride(from: text.startIndex, to: text.endIndex, by: deltaBytes).map { text[$0...].prefix(deltaBytes) }
    }

    private static func follow(_ text: [UInt8], with parser: ParserName, runs: Int) throws -> WholeReply {
        var decoder = StreamDecoder()
        decoder.parser = parser.kind
        let (deltas, expected) = (deltas(of: text[...]), try decoder.decode(LiveReply.self, from: text))
        func decodingAgain() -> LiveReply? {
            var (closer, shown) = (BracketCloser(), LiveReply?.none)
            for delta in deltas {
                closer.add(delta)
                shown = (try? decoder.decode(LiveReply.self, from: closer.closedText)) ?? shown
            }
            return shown
        }
        func snapshots() throws -> LiveReply? {
            var (reply, shown) = (decoder.partial(LiveReply.self), LiveReply?.none)
            for delta in deltas {
                try reply.feed(delta)
                shown = try reply.snapshot()
            }
            return try shown == reply.finish() ? shown : nil
        }
        func seconds(_ work: () throws -> LiveReply?) throws -> Double {
            let run = try timed(work)
            guard run.value == expected else { throw RunError("The last model of a live reply is not that of decode.") }
            return run.seconds
        }
        let samples = try Rounds.interleaved([{ try seconds(decodingAgain) }, { try seconds(snapshots) }], runs: runs)
        return WholeReply(
            parser: parser.rawValue, decodingAgainSeconds: samples[0].median, snapshotsSeconds: samples[1].median,
            speedOverDecodingAgain: Rounds.medianRatio(samples[0], samples[1]))
    }

    private static func timeSnapshot(of text: [UInt8], shape: String, runs: Int) throws -> OneSnapshot {
        let start = max(text.count - 100 * deltaBytes, 0)
        let deltas = deltas(of: text[start...].dropLast(deltaBytes))
        func seconds(holdingTheLast: Bool) throws -> Double {
            let reply = StreamDecoder().partial(LiveReply.self)
            try reply.feed(text[..<start])
            var shown = try reply.snapshot()
            return try timed {
                for delta in deltas {
                    if !holdingTheLast { shown = nil }
                    try reply.feed(delta)
                    shown = try withExtendedLifetime(shown) { try reply.snapshot() }
                }
            }.seconds / Double(deltas.count)
        }
        let samples = try Rounds.interleaved(
            [false, true].map { holds in { try seconds(holdingTheLast: holds) } }, runs: runs)
        return OneSnapshot(
            shape: shape, bytes: text.count, seconds: samples[0].median, secondsHoldingTheLast: samples[1].median)
    }
}
