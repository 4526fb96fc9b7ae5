import Foundation
import StreamDecode
import Testing

private enum Colour: String, Codable { case red, blue }

private struct Lossy: Decodable, Equatable {
    private struct Skip: Decodable {}

    var colours: [Colour] = []

    init(from decoder: any Decoder) throws {
        var list = try decoder.unkeyedContainer()
        for _ in 0..<100 where !list.isAtEnd {
            if let colour = try? list.decode(Colour.self) {
                colours.append(colour)
            } else {
                _ = try? list.decode(Skip.self)
            }
        }
        #expect(list.isAtEnd)
    }
}

private enum Field: Decodable, Equatable {
    case number(Int)
    case text(String)

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: DynamicKey.self)
        let (type, value) = (try container.decode(String.self, forKey: DynamicKey("type")), DynamicKey("value"))
        self =
            try type == "number"
            ? .number(container.decode(Int.self, forKey: value)) : .text(container.decode(String.self, forKey: value))
    }
}

private enum Untagged: Decodable, Equatable {
    struct Painted: Decodable, Equatable { let id: String, colour: Colour }
    struct Numbered: Decodable, Equatable { let id: Int }

    case text(String)
    case parts([String])
    case painted(Painted)
    case numbered(Numbered)

    init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        self =
            try (try? .text(container.decode(String.self))) ?? (try? .parts(container.decode([String].self)))
            ?? (try? .painted(container.decode(Painted.self))) ?? .numbered(container.decode(Numbered.self))
    }
}

private enum Row: Mappable, Equatable {
    case kind(String)

    init(map: Mapper) throws { self = .kind(try map.from("[0]")) }
}

private struct Person: Mappable, Equatable {
    struct Address: Decodable, Equatable { let street: String }

    let address: Address?

    init(map: Mapper) throws { address = try map.from("") }
}

private struct TwoClocks: Mappable, Equatable {
    struct Seconds: Mappable, Equatable {
        let time: Date?

        init(map: Mapper) throws {
            map.dateStrategy = .secondsSince1970
            time = try map.time()
        }
    }

    let seconds: Seconds
    let time: Date?

    init(map: Mapper) throws {
        seconds = try map.from("")
        map.dateStrategy = .millisecondsSince1970
        time = try map.time()
    }
}

private struct Wide: Decodable, Equatable {
    let count: Int

    init(from decoder: any Decoder) throws {
        let table = try decoder.container(keyedBy: DynamicKey.self)
        count = try table.allKeys.map { try table.decode(Colour.self, forKey: $0) }.count
    }
}

/// The snapshots after each byte, without those that repeat the one before.
private func history<Model: Decodable & Equatable>(
    _ type: Model.Type, _ text: String, _ decoder: StreamDecoder = StreamDecoder()
) throws -> [Model?] {
    let reply = decoder.partial(type)
    var shown: [Model?] = []
    for byte in text.bytes {
        try reply.feed([byte])
        let snapshot = try reply.snapshot()
        if shown.last != .some(snapshot) { shown.append(snapshot) }
    }
    #expect(try shown.last == reply.finish())
    return shown
}

/// Models that choose what to read by what they have read.
struct SnapshotChoiceTests {
    @Test func aLoopThatIgnoresErrorsEnds() throws {
        #expect(try history(Lossy.self, #"["red","pink","blue"]"#).map(\.?.colours) == [[], [.red], [.red, .blue]])
    }

    @Test(arguments: [Leniency(), .all])
    func noCaseIsTriedBeforeItsTag(leniency: Leniency) throws {
        let log = Recorder<Repair>()
        let decoder = StreamDecoder().with { ($0.leniency, $0.onRepair) = (leniency, { log.add($0) }) }
        #expect(try history([Field].self, #"[{"value":5,"type":"number"}]"#, decoder) == [[], [.number(5)]])
        #expect(log.all.isEmpty)
        #expect(try history([Row].self, #"[["ab"]]"#) == [[], [.kind("ab")]])
    }

    @Test func anEnumThatProbesWaitsAndThenStays() throws {
        #expect(
            try history([Untagged].self, #"[{"id":"x","colour":"red"}]"#) == [
                [], [.painted(.init(id: "x", colour: .red))],
            ])
        #expect(
            try history(Untagged.self, #"["a","b"]"#)
                == [[], [""], ["a"], ["a", ""], ["a", "b"]].map(Untagged.parts))
    }

    @Test func aKeyWaitsForItsValue() throws {
        #expect(try history([Colour: Int].self, #"["red",1,"blue",2]"#) == [[:], [.red: 1], [.red: 1, .blue: 2]])
        let members = (0..<520).map { #""\#($0)":"red""# }.joined(separator: ",")
        let reply = StreamDecoder().partial(Wide.self)
        try reply.feed(#"{\#(members),"last":"bl"#)
        #expect(try reply.snapshot()?.count == 520)
    }

    @Test func aFlattenedOptionalWaitsForAKey() throws {
        #expect(try history(Person.self, #"{"name":"a"}"#).map(\.?.address) == [nil])
        #expect(try history(Person.self, #"{"street":"a"}"#).map(\.?.address?.street) == [nil, "", "a"])
    }

    @Test func twoModelsReadOneValueEachInItsWay() throws {
        let last = try history(TwoClocks.self, #"{"time":2000}"#).last
        #expect(last??.time == Date(timeIntervalSince1970: 2))
    }

    @Test func aSnapshotAfterTheEndRepeatsNoRepair() throws {
        let log = Recorder<Repair>()
        let reply = StreamDecoder.lenient.with { $0.onRepair = { log.add($0) } }.partial([Int].self)
        try reply.feed(#"["1"]"#)
        #expect(try reply.finish() == reply.snapshot())
        #expect(log.all.count == 1)
    }
}
