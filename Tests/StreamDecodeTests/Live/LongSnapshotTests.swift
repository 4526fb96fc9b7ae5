import Foundation
import StreamDecode
import Testing

/// Each snapshot must be what a decoder shows that gets the same text at once, and so has kept nothing.
private func expectFreshSnapshots<Model: Decodable & Equatable>(
    _ type: Model.Type, _ text: String, _ decoder: StreamDecoder = StreamDecoder(), step: Int = 1,
    sourceLocation: SourceLocation = #_sourceLocation
) throws {
    let (bytes, reply) = (text.bytes, decoder.partial(type))
    for start in stride(from: 0, to: bytes.count, by: step) {
        let (end, fresh) = (min(start + step, bytes.count), decoder.partial(type))
        try reply.feed(Array(bytes[start..<end]))
        try fresh.feed(Array(bytes[..<end]))
        #expect(try reply.snapshot() == fresh.snapshot(), "at \(end)", sourceLocation: sourceLocation)
    }
    #expect(try reply.snapshot() == decoder.decode(type, from: .string(text)), sourceLocation: sourceLocation)
}

struct LongSnapshotTests {
    @Test func theKeysOfALongObject() throws {
        struct Sparse: Decodable, Equatable { let keyA: String?, key300: String?, lastKey: [Int] }
        let keys = (0..<600).map { "\"key\($0)\":\"é\($0)\"," }.joined()
        let text = #"{"key_a":"a",\#(keys)"last_key":[\#(String(repeating: "1,", count: 200))2],"key300":"late"}"#
        try expectFreshSnapshots(
            Sparse.self, text, StreamDecoder().with { $0.keyDecodingStrategy = .convertFromSnakeCase }, step: 97)
    }

    @Test func places() throws {
        let text = #"{"a":[{"v":["x"]},{"v":[]},{"v":["y","z"]}],"b":[{"v":["w"]}]}"#
        try expectFreshSnapshots([String: [Located<Box<[Located<String>]>>]].self, text)
    }

    @Test func collections() throws {
        let text = #"{"a":["x","yy"],"b":[],"a":["z"],"c":["x","xx","x"]}"#
        try expectFreshSnapshots([String: [String]].self, text)
        try expectFreshSnapshots([String: Set<String>].self, text)
        try expectFreshSnapshots(OrderedEntries<[String]>.self, text)
        try expectFreshSnapshots([String: Box<Int>?].self, #"{"a":{"v":1},"b":null,"c":{"w":[1],"v":2}}"#)
        try expectFreshSnapshots([Bool: [String]].self, #"[true,["a","b"],false,[],true,["c"]]"#)
    }

    @Test func anOpenElementThatIsUnequalToItselfIsNotRepeated() throws {
        struct Reading: Decodable, Hashable { let x: Double, unit: String? }
        let reply = StreamDecoder().with { $0.syntax = .nonFiniteNumbers }.partial(Set<Reading>.self)
        let counts = try [#"[{"x":NaN,"#, #""unit":"a"#, "b", #""}]"#].map {
            try reply.feed($0)
            return try reply.snapshot()?.count
        }
        #expect(counts == [0, 0, 0, 1])
    }

    @Test func aSnapshotThatIsHeldDoesNotChange() throws {
        let reply = StreamDecoder().partial([String: [Int]].self)
        let held = try [#"{"a":[1,"#, "2,", #"3],"b":["#, "4]}"].map {
            try reply.feed($0)
            return try reply.snapshot()
        }
        #expect(held == [["a": [1]], ["a": [1, 2]], ["a": [1, 2, 3], "b": []], ["a": [1, 2, 3], "b": [4]]])
    }

    @Test func anErrorThatAModelPassesOnIsThrown() throws {
        struct Passing: Decodable {
            init(from decoder: any Decoder) throws {
                do { _ = try decoder.container(keyedBy: DynamicKey.self).decode(Int.self, forKey: "v") } catch let error
                    as DecodingError
                {
                    throw error
                }
            }
        }
        let reply = StreamDecoder().partial([Passing].self)
        try reply.feed(#"[{"v":"x","#)
        #expect(errorOf(reply.snapshot).map { Failure($0) } == .typeMismatch("#0.v"))
        let error = try #require(
            errorOf { try StreamDecoder().decode([Passing].self, from: .string("[{\n\"v\":\"x\"}]")) })
        #expect(JSONDiagnostic(error).line == 2 && JSONDiagnostic(error).excerpt == #""x""#)
    }

    @Test func anEqualErrorOfAnOpenValueIsNot() throws {
        struct Named: Decodable, Equatable {
            init(from decoder: any Decoder) throws { if try Box<String>(from: decoder).v.isEmpty { throw Boom() } }
        }
        let log = RepairLog()
        let reply = StreamDecoder.allowing(.skipInvalidElements).with { $0.onRepair = log.record }.partial([Named].self)
        try reply.feed(#"[{"v":""},{"#)
        #expect(try reply.snapshot() == [] && log.count == 1)
    }

    @Test func eventsCountTowardsTheLimit() throws {
        let reply = StreamDecoder().with { $0.limits.maxRecordBytes = 1 << 20 }.partial(JSONValue.self)
        var fed = 0
        let error = errorOf {
            try reply.feed(#"{"x":["#)
            while true {
                try reply.feed(String(repeating: "[],", count: 1000))
                fed += 3000
            }
        }
        #expect(error?.syntax?.kind == .recordTooLarge && fed < 200_000)
    }
}
