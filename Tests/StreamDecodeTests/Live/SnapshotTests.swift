import Foundation
import StreamDecode
import Testing

private enum Colour: String, Codable, CaseIterable { case red, redder }

private enum Size: String, Decodable, CaseDefaultable {
    case small, smaller, unknown

    static let defaultCase = Size.unknown
}

private struct Post: Decodable, Equatable {
    var title = ""
    var count: Int?
    var colour: Colour?
    var day: Date?
    var link: URL?
    var tags: [String] = []
}

private struct Paint: Decodable, Equatable {
    let name: String
    let colour: Colour
}

private enum Block: Decodable, Equatable {
    case text(String)
    case other(String)

    private enum CodingKeys: CodingKey { case type, text }

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        let type = try container.decode(String.self, forKey: .type)
        self = type == "text" ? .text(try container.decode(String.self, forKey: .text)) : .other(type)
    }
}

private struct Loop: Decodable, Equatable {
    var paints: [Paint] = []

    init(from decoder: any Decoder) throws {
        if var list = try? decoder.unkeyedContainer() {
            while !list.isAtEnd { paints.append(try list.decode(Paint.self)) }
        } else {
            let table = try decoder.container(keyedBy: DynamicKey.self)
            paints = try table.allKeys.map { try table.decode(Paint.self, forKey: $0) }
        }
    }
}

private let logKey = CodingUserInfoKey(rawValue: "log")!

private final class Counted: Mappable, FinishesMapping {
    let id: Int
    let last: Bool?
    let inner: Counted?
    var isFinished = false

    init(map: Mapper) throws {
        (id, inner, last) = (try map.id(), try map.inner(), try map.last())
        (map.userInfo[logKey] as? Recorder<Int>)?.add(id)
    }

    func didFinishMapping() { isFinished = true }
}

private struct Keeper: Decodable {
    let decoder: any Decoder

    init(from decoder: any Decoder) { self.decoder = decoder }
}

/// The snapshot of a prefix, which must not depend on the parser or on the snapshots before it.
private func snapshot<Model: Decodable & Equatable>(
    _ type: Model.Type, _ prefix: some JSONText, _ decoder: StreamDecoder = StreamDecoder(),
    sourceLocation: SourceLocation = #_sourceLocation
) throws -> Model? {
    let atOnce = decoder.partial(type)
    try atOnce.feed(prefix.bytes)
    let expected = try atOnce.snapshot()
    for decoder in decoder.withEachParser {
        let reply = decoder.partial(type)
        for byte in prefix.bytes {
            try reply.feed([byte])
            _ = try reply.snapshot()
        }
        #expect(try reply.snapshot() == expected, sourceLocation: sourceLocation)
    }
    return expected
}

struct SnapshotTests {
    @Test(
        arguments: [
            ("", nil), (" \n", nil), ("{", Post()), (#"{"tit"#, Post()), (#"{"title":"#, Post()),
            (#"{"title":"Panc"#, Post(title: "Panc")), (#"{"count":12"#, Post()), (#"{"count":12,"#, Post(count: 12)),
            (#"{"colour":"red"#, Post()), (#"{"colour":"red""#, Post(colour: .red)), (#"{"link":"http://a"#, Post()),
            (#"{"count":"1"#, Post()), (#"{"tags":["a","b"#, Post(tags: ["a", "b"])),
            (#"{"tags":["a",nul"#, Post(tags: ["a"])),
        ] as [(String, Post?)])
    private func whatHasArrivedIsShown(prefix: String, expected: Post?) throws {
        #expect(try snapshot(Post.self, prefix) == expected)
        #expect(try snapshot(Post.self, prefix, .lenient) == expected)
    }

    @Test func aDateIsWholeOrAbsent() throws {
        #expect(try snapshot(Post.self, #"{"day":"2024-01-02"#, .lenient) == Post())
        #expect(
            try snapshot(Post.self, #"{"day":"2024-01-02""#, .lenient)?.day
                == Date(timeIntervalSince1970: 1_704_153_600))
    }

    @Test(
        arguments: [
            (#""a\"#, "a"), (#""a\u00e"#, "a"), (#""a\u00e9"#, "aé"), (#""a\ud83d"#, "a"), (#""a\ud83d\ude0"#, "a"),
            (#""a\ud83d\ude00"#, "a😀"), (#""a\\ud83d"#, #"a\ud83d"#), (#""a\ud83dx"#, nil),
        ] as [(String, String?)])
    func anOpenStringHasWholeCharacters(prefix: String, expected: String?) throws {
        let reply = StreamDecoder().partial(String.self)
        try reply.feed(prefix)
        #expect(try reply.snapshot() == expected ?? "")
        for cut in 1...3 { #expect(try snapshot(String.self, "\"a😀".bytes.dropLast(cut) + []) == "a") }
    }

    @Test func aValueWithoutADefaultLeavesOutWhatIsAroundIt() throws {
        let (whole, half) = (#"{"name":"a","colour":"red"}"#, #"{"name":"b","colour":"red"#)
        let first = Paint(name: "a", colour: .red)
        #expect(try snapshot(Paint.self, half) == nil)
        #expect(try snapshot([Paint].self, "[\(whole),\(half)") == [first])
        #expect(try snapshot([Paint?].self, "[\(whole),\(half)") == [first])
        #expect(try snapshot([String: Paint].self, #"{"x":\#(whole),"y":\#(half)"#) == ["x": first])
        #expect(try snapshot(Box<Paint?>.self, #"{"v":\#(half)"#) == Box(v: nil))
        #expect(try snapshot(Loop.self, "[\(whole),\(half)")?.paints == [first])
        #expect(try snapshot(Loop.self, #"{"x":\#(whole),"y":\#(half)"#)?.paints == [first])
        #expect(try snapshot(Set<Colour>.self, #"["red","red"#) == [.red])
        #expect(try snapshot([Size].self, #"["small"#, .lenient) == [])
        #expect(try snapshot([RawJSON].self, #"[{"a":1},{"a":"#)?.count == 1)
    }

    @Test(
        arguments: [
            (#"[{"#, []), (#"[{"type":"te"#, []), (#"[{"text":"hi","type":"text"#, []),
            (#"[{"type":"text""#, [.text("")]),
            (#"[{"type":"text","text":"h"#, [.text("h")]), (#"[{"type":"textile""#, [.other("textile")]),
        ] as [(String, [Block])])
    private func aTagIsNeverOpenOrADefault(prefix: String, expected: [Block]) throws {
        #expect(try snapshot([Block].self, prefix) == expected)
        #expect(try snapshot(Box<Block>.self, "{") == nil)
    }

    @Test func whatHasClosedMeetsTheDecodersRules() throws {
        let reply = StreamDecoder().partial([Paint].self)
        try reply.feed(#"[{"colour":"red"}"#)
        #expect(Outcome(reply.snapshot).failure == .keyNotFound("#0.name"))
        let post = StreamDecoder().partial([Post].self)
        try post.feed(#"[{"count":"x","#)
        #expect(Outcome(post.snapshot).failure == .typeMismatch("#0.count"))
        #expect(try snapshot(Post.self, #"{"count":"7","title":[],"#, .lenient) == Post(count: 7))
    }

    @Test func aClosedValueIsBuiltOnceAndOnlyThenFinished() throws {
        let log = Recorder<Int>()
        let reply = StreamDecoder().with { $0.userInfo[logKey] = log }.partial([String: [Counted]].self)
        var last: [Counted] = []
        func built(by delta: String) throws -> [Int] {
            let before = log.all.count
            try reply.feed(delta)
            last = try reply.snapshot()?["a"] ?? []
            return Array(log.all[before...])
        }
        #expect(try built(by: #"{"a":[{"id":1},{"id":2,"inner":{"id":3},"#) == [1, 3, 2])
        #expect(last.map(\.isFinished) == [true, false])
        #expect(try built(by: #""last":true"#) == [2])
        #expect(try built(by: "}") == [2])
        #expect(try built(by: #"],"b":["#) == [])
        #expect(try built(by: "]}") == [])
        #expect(last.map(\.isFinished) == [true, true])
        #expect(try reply.finish()["a"]?[0] !== last[0])
    }

    @Test func aRepairIsReportedOnceWhenItsValueHasClosed() throws {
        let log = Recorder<String>()
        let reply = StreamDecoder.lenient.with { $0.onRepair = { log.add("\($0.path)") } }.partial([Box<Int>].self)
        for (delta, expected) in [("[{", []), (#""v":"1""#, ["[0].v"]), ("},{", ["[0].v"]), ("}", ["[0].v", "[1].v"])] {
            try reply.feed(delta)
            _ = try (reply.snapshot(), reply.snapshot())
            #expect(log.all == expected)
        }
        try reply.feed(#",{"v":"3"}]"#)
        #expect(try reply.finish().map(\.v) == [1, 0, 3])
        #expect(log.all == ["[0].v", "[1].v", "[2].v"])
    }

    @Test(
        arguments: [
            ("", nil), ("{ ", ""), (#"{"a"#, ""), (#"{"a":"#, "a"), (#"{"a":[1,"x"#, "a[1]"), (#"{"a":[{"b":1}"#, "a"),
            ("[1]", nil),
        ] as [(String, String?)])
    func theOpenPath(prefix: String, path: String?) throws {
        let reply = StreamDecoder().partial(JSONValue.self)
        try reply.feed(prefix)
        #expect(try reply.openPath == path.map(JSONPath.init(parsing:)))
    }

    @Test func aSyntaxErrorLeavesTheSnapshot() throws {
        let reply = StreamDecoder().partial([String].self)
        try reply.feed(#"["a","b"#)
        #expect(errorOf { try reply.feed(#"c\q"#) }?.syntax?.kind == .invalidEscape)
        #expect(try reply.snapshot() == ["a", "bc"])
        #expect(errorOf { try reply.feed("\"]") }?.syntax?.kind == .invalidEscape)
        #expect(errorOf(reply.finish)?.syntax?.kind == .invalidEscape)
    }

    @Test func limitsAndMisuse() throws {
        let reply = StreamDecoder().with { $0.limits.maxRecordBytes = 100 }.partial([Int].self)
        try reply.feed("[1,")
        #expect(errorOf { try reply.feed(String(repeating: "1,", count: 1_000_000)) }?.syntax?.kind == .recordTooLarge)
        #expect(try reply.snapshot()?.count ?? .max < 1000)
        let done = StreamDecoder().partial(Int.self)
        try done.feed("12")
        #expect(try done.snapshot() == nil && done.finish() == 12)
        #expect(errorOf { try done.feed("3") } is JSONIOError)
    }

    @Test func aStoredDecoderKeepsItsText() throws {
        let reply = StreamDecoder().partial([Keeper].self)
        try reply.feed(#"[["a"],["b","#)
        let kept = try #require(try reply.snapshot())
        try reply.feed(String(repeating: #""c","#, count: 5000) + #""d"]]"#)
        #expect(try kept.map { try [String](from: $0.decoder) } == [["a"], ["b"]])
        #expect(try reply.snapshot().map { try [String](from: $0[1].decoder).count } == 5002)
    }

    @Test func asyncDeltas() async throws {
        let deltas = ["[\"a", "b\"", " , ", "\"c", "\"]"]
        let expected = [["a"], ["ab"], ["ab", "c"], ["ab", "c"], ["ab", "c"]]
        let decoder = StreamDecoder()
        #expect(try await decoder.snapshots([String].self, from: asyncSequence(deltas)).collect() == expected)
        #expect(
            try await decoder.snapshots([String].self, from: asyncSequence(deltas.map(\.bytes))).collect() == expected)
        let bytewise = try await decoder.snapshots(String.self, from: asyncSequence("\"é日\"".bytes)).collect()
        #expect(bytewise == ["", "é", "é日", "é日", "é日"])

        var shown: [[Int]] = []
        let outcome = await Outcome<Int>(awaiting: {
            for try await numbers in try decoder.snapshots([Int].self, from: asyncSequence(["[1,", "2,x"])) {
                shown.append(numbers)
            }
            return 0
        })
        #expect(shown == [[1], [1, 2]] && outcome.failure == .syntax(.unexpectedCharacter))
    }
}
