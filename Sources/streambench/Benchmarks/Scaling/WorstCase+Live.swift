import Foundation
import StreamDecode

// Events, prose, and snapshots of a document that arrives in small deltas.
extension WorstCase {
    private struct Titled: Decodable {
        let title: String?
        let count: Int
    }

    private struct FirstRow: Mappable {
        let value: Int?

        init(map: Mapper) throws { value = try map.from("rows[0].last") }
    }

    var liveRecipe: Recipe? {
        let keys = { (count: Int) in "{" + (0..<count).map { "\"key\($0 + 1_000_000)\":1," }.joined() + #""count":0}"# }
        let rows = { (count: Int) in "[" + #"{"last":1},"# * count + #"{"last":1}]"# }
        let belowKey = { (count: Int) in "{\"" + "k" * (count * 10) + "\":" + rows(count) + "}" }
        return switch self {
        case .sharedID:
            Recipe(
                title: "many events with one long id", count: 400_000,
                text: { "id: " + "i" * ($0 * 8) + "\n" + "data:1\n\n" * $0 }
            ) { try $1.stream(.serverSentEvents(), from: .data($0)).count() }
        case .proseBrackets:
            Recipe(
                title: "prose with stray brackets, byte by byte", count: 5000,
                text: { "a [0, 1) [b" * $0 + "\n```\n[1]" },
                decode: snapshots([Int].self, deltaBytes: 1) { $0.syntax = .surroundingText })
        case .thoughts:
            Recipe(
                title: "a long <think> block", count: 200_000, text: { "<think>" + "x = {} <b>" * $0 + "</think>[1]" },
                decode: snapshots([Int].self) { $0.syntax = .surroundingText })
        case .liveKeys:
            Recipe(title: "snapshots: unread keys", count: 100_000, text: keys, decode: snapshots(Titled.self))
        case .liveLocated:
            Recipe(
                title: "snapshots: located elements", count: 100_000, text: rows,
                decode: snapshots([Located<Awkward.LastKey>].self))
        case .liveMismatch:
            Recipe(
                title: "snapshots: an open array for a lenient string", count: 100_000,
                text: { #"{"count":1,"title":"# + rows($0) + "}" },
                decode: snapshots(Titled.self) { $0.leniency = .all })
        case .liveLongKey:
            Recipe(
                title: "snapshots: a long key above an open array", count: 100_000, text: belowKey,
                decode: snapshots([String: [Awkward.LastKey]].self))
        case .liveLongKeyTree:
            Recipe(title: "the same as a JSONValue", count: 100_000, text: belowKey, decode: snapshots(JSONValue.self))
        case .liveSet:
            Recipe(
                title: "snapshots: a set", count: 200_000,
                text: { "[" + (0..<$0).map { "\($0 + 1_000_000)," }.joined() + "0]" }, decode: snapshots(Set<Int>.self))
        case .liveEntries:
            Recipe(
                title: "snapshots: ordered entries", count: 100_000, text: keys,
                decode: snapshots(OrderedEntries<Int>.self))
        case .livePath:
            Recipe(
                title: "snapshots: a path into an open array", count: 100_000, text: { #"{"rows":"# + rows($0) + "}" },
                decode: snapshots(FirstRow.self))
        default: nil
        }
    }

    private func snapshots(
        _ type: (some Decodable).Type, deltaBytes: Int = 20,
        _ configure: @escaping (inout StreamDecoder) -> Void = { _ in }
    ) -> (Data, StreamDecoder) throws -> Any {
        { data, decoder in
            var decoder = decoder
            configure(&decoder)
            let reply = decoder.partial(type)
            for start in stride(from: 0, to: data.count, by: deltaBytes) {
                try reply.feed(data[start..<min(start + deltaBytes, data.count)])
                _ = try reply.snapshot()
            }
            return try reply.finish()
        }
    }
}
