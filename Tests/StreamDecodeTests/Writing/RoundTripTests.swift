import Foundation
import StreamDecode
import Testing

/// Dates in every place where the rule for reading them may change.
private struct Dates: Codable, Equatable {
    struct Stamp: Codable, Equatable, RawRepresentable {
        let rawValue: Date
        init(rawValue: Date) { self.rawValue = rawValue }
        init(from decoder: any Decoder) throws { rawValue = try decoder.singleValueContainer().decode(Date.self) }
        func encode(to encoder: any Encoder) throws { try AnyModel(rawValue).encode(to: encoder) }
    }

    struct Table: Codable, Equatable {
        let dates: [String: Date]
        init(_ date: Date) { dates = ["k": date] }
        init(from decoder: any Decoder) throws {
            dates = try decoder.singleValueContainer().decode([String: Date].self)
        }
        func encode(to encoder: any Encoder) throws { try AnyModel(dates).encode(to: encoder) }
    }

    struct Series: Codable, Equatable {
        let rows: [[String: Date]]
        init(_ date: Date) { rows = [["k": date]] }
        init(from decoder: any Decoder) throws {
            rows = try decoder.singleValueContainer().decode([[String: Date]].self)
        }
        func encode(to encoder: any Encoder) throws {
            var elements = encoder.unkeyedContainer()
            var members = elements.nestedContainer(keyedBy: DynamicKey.self)
            try members.encode(rows[0]["k"], forKey: "k")
        }
    }

    var one: Date
    var list: [Date?]
    var byName: [String: [Date]]
    var byNumber: [Int: Date]
    var set: Set<Date>
    var range: ClosedRange<Date>
    var stamp: Stamp
    var table: Table
    var box: Box<Date>

    init(_ date: Date) {
        (one, list, byName, byNumber, set) = (date, [date, nil], ["cat_id": [date]], [1: date], [date])
        (range, stamp, table, box) = (date...date, Stamp(rawValue: date), Table(date), Box(v: date))
    }

    init(map: Mapper) throws {
        (one, list, byName) = (try map.from("one"), try map.from("in.list"), try map.from("byName"))
        (byNumber, set, range) = (try map.from("in.byNumber"), try map.from("set"), try map.from("range"))
        (stamp, table, box) = (try map.from("stamp"), try map.from("table"), try map.from(""))
    }

    func write(to map: inout MapWriter) throws {
        try map.write(one, to: "one")
        try map.write(list, to: "in.list")
        try map.write(byName, to: "byName")
        try map.write(byNumber, to: "in.byNumber")
        try map.write(set, to: "set")
        try map.write(range, to: "range")
        try map.write(stamp, to: "stamp")
        try map.write(table, to: "table")
        try map.write(box, to: "")
    }
}

/// Models of each kind, any of which may hold any other.
private indirect enum Nest: Codable, Equatable {
    case end(Dates, doubles: [Double], decimals: [Decimal])
    case ruled(Ruled)
    case lenient(Forgiving)
    case mapped(Mapped)
    case ruledMapped(RuledMapped)
    case subclass(Derived)

    init(depth: Int, _ random: inout SeededRandom) {
        // Seconds since 1970 have fewer bits for the fraction than a `Date`.
        let dates = Dates(Date(timeIntervalSince1970: Double(random.int(0...4_000_000_000_000)) / 1024))
        guard depth > 0 else {
            let decimal = Decimal(sign: .minus, exponent: random.int(-100...80), significand: Decimal(random.next()))
            let any = Dates(Date(timeIntervalSinceReferenceDate: Double.random(in: -6e10...6e10, using: &random)))
            self = .end(
                any, doubles: (0..<20).map { _ in random.double() }, decimals: [decimal, decimal * 1_234_567_891])
            return
        }
        let inner = Nest(depth: depth - 1, &random)
        self = random.pick([
            .ruled(
                Ruled(
                    id: depth, born: dates.one, days: dates.byName, stamp: dates.stamp, table: dates.table,
                    keeper: [Box(v: 1)], dates: dates, inner: inner)),
            .lenient(Forgiving(date: dates.one, dates: dates, inner: inner)),
            .mapped(Mapped(usesSeconds: random.pick([true, false]), dates: dates, inner: inner)),
            .ruledMapped(RuledMapped(dates: dates, inner: inner)),
            .subclass(Derived(size: random.pick([.small, .large]), inner: inner)),
        ])
    }
}

private struct Ruled: CustomizesDecoding, Encodable, Equatable {
    static let keyRules: [KeyRule] = [
        .rename("cat_id", to: "id"), .rename("owner_v", to: "v", at: "keeper"), .ignoreCase,
    ]
    static let dateStrategy: DateStrategy? = .secondsSince1970

    let id: Int
    let born: Date
    let days: [String: [Date]]
    let stamp: Dates.Stamp
    let table: Dates.Table
    var series = Dates.Series(Date(timeIntervalSince1970: 1.6e9))
    var pages: ContiguousArray = [["k": Date(timeIntervalSince1970: 1.6e9)]]
    let keeper: [Box<Int>]
    let dates: Dates
    let inner: Nest
}

private struct Forgiving: Codable, Equatable {
    @Lenient var date: Date?
    @Lenient var dates: Dates
    @Lenient var inner: Nest
}

private struct Mapped: Equatable {
    let usesSeconds: Bool
    let dates: Dates
    let inner: Nest
}

extension Mapped: ReversibleMappable {
    init(map: Mapper) throws {
        usesSeconds = try map.from("usesSeconds")
        if usesSeconds { map.dateStrategy = .secondsSince1970 }
        (dates, inner) = (try Dates(map: map), try map.from("more[0].inner"))
    }

    func write(to map: inout MapWriter) throws {
        try map.write(usesSeconds, to: "usesSeconds")
        if usesSeconds { map.dateStrategy = .secondsSince1970 }
        try dates.write(to: &map)
        try map.write(inner, to: "more[0].inner")
    }
}

private struct RuledMapped: Equatable {
    let dates: Dates
    let inner: Nest
}

extension RuledMapped: ReversibleMappable, CustomizesDecoding {
    static let keyRules: [KeyRule] = [.rename("first", to: "one"), .rename("items", to: "list", at: "in")]
    static let dateStrategy: DateStrategy? = .secondsSince1970

    init(map: Mapper) throws { (dates, inner) = (try Dates(map: map), try map.from("inner")) }

    func write(to map: inout MapWriter) throws {
        try dates.write(to: &map)
        try map.write(inner, to: "inner")
    }
}

private enum Size: String, ReversibleMappable { case small, large }

private class Base: ReversibleMappable {
    let size: Size

    init(size: Size) { self.size = size }
    required init(map: Mapper) throws { size = try map.from("look.size") }

    func write(to map: inout MapWriter) throws { try map.write(size, to: "look.size") }
}

private final class Derived: Base, Equatable {
    let inner: Nest

    init(size: Size, inner: Nest) {
        self.inner = inner
        super.init(size: size)
    }

    required init(map: Mapper) throws {
        inner = try map.from("look.inner")
        try super.init(map: map)
    }

    override func write(to map: inout MapWriter) throws {
        try map.write(inner, to: "look.inner")
        try super.write(to: &map)
    }

    static func == (left: Derived, right: Derived) -> Bool { left.size == right.size && left.inner == right.inner }
}

@Suite struct RoundTripTests {
    @Test func whatIsWrittenReadsBackEqual() throws {
        for seed in 0..<300 {
            var random = SeededRandom(seed)
            let value = Nest(depth: random.int(0...4), &random)
            let data = try StreamEncoder(random.pick([[], .prettyPrinted, .sortedKeys])).encode(value)
            #expect(try StreamDecoder().decode(Nest.self, from: data) == value, "seed \(seed)")
        }
    }

    @Test func everyDoubleKeepsItsBits() throws {
        var random = SeededRandom(64)
        let doubles = (0..<30_000).map { _ in random.double() }
        let found = try StreamDecoder().decode([Double].self, from: StreamEncoder().encode(doubles))
        #expect(found.map(\.bitPattern) == doubles.map(\.bitPattern))
    }

    @Test func aModelsOwnKeysAreWritten() throws {
        let (dates, end) = (
            Dates(Date(timeIntervalSince1970: 5)), Nest.end(Dates(.distantPast), doubles: [], decimals: [])
        )
        let ruled = Ruled(
            id: 1, born: dates.one, days: [:], stamp: dates.stamp, table: dates.table, keeper: [Box(v: 2)],
            dates: dates, inner: end)
        #expect(
            StreamEncoder().text(ruled).hasPrefix(
                #"{"cat_id":1,"born":5,"days":{},"stamp":5,"table":{"k":-978307195},"series":[{"k":1600000000}],"pages":[{"k":1600000000}],"keeper":[{"owner_v":2}],"#
            ))
        let mapped = RuledMapped(dates: dates, inner: end)
        #expect(StreamEncoder().text(mapped).hasPrefix(#"{"first":5,"in":{"items":[5,null],"#))
        let foreign = try StreamDecoder().decode(JSONValue.self, from: JSONEncoder().encode(mapped))
        #expect(foreign["first"] == 5 && foreign["in"]?["items"] == [5, .null])
    }

    @Test func soAreThoseOfAModelWithAConfiguration() {
        struct Event: CustomizesDecoding, Encodable, EncodableWithConfiguration {
            static let keyRules: [KeyRule] = [.rename("at", to: "date")]
            static let dateStrategy: DateStrategy? = .secondsSince1970
            var date = Date(timeIntervalSince1970: 5)
            func encode(to encoder: any Encoder, configuration: Int) throws { try encode(to: encoder) }
        }
        #expect(written { try StreamEncoder().encode(Event(), configuration: 0) } == #"{"at":5}"#)
    }

    @Test func aSubclassIsWrittenWholeAsItsBase() {
        let value: [Base] = [Derived(size: .large, inner: .end(Dates(.distantPast), doubles: [], decimals: []))]
        for text in [StreamEncoder().text(value), written { try JSONEncoder().encode(value) }] {
            #expect(text.contains(#""size":"large""#) && text.contains(#""inner":"#), "\(text)")
        }
    }

    @Test func foundationReadsBackTheDatesThatItWrote() throws {
        let value = Mapped(
            usesSeconds: false, dates: Dates(Date(timeIntervalSince1970: 1.7e9)),
            inner: .end(Dates(.distantFuture), doubles: [0.1], decimals: []))
        #expect(try JSONDecoder().decode(Mapped.self, from: JSONEncoder().encode(value)) == value)
        #expect(try StreamDecoder().decode(Mapped.self, from: JSONEncoder().encode(value)) == value)
    }

    @Test func aRawValueIsBareUnderEveryCoder() throws {
        enum Level: UInt8, ReversibleMappable { case low = 1 }
        struct Ratio: RawRepresentable, ReversibleMappable, Equatable { let rawValue: Double }
        struct Point: RawRepresentable, ReversibleMappable, Equatable { let rawValue: [Int] }
        func check<Value: Codable & Equatable>(_ value: Value, _ json: String) throws {
            #expect(StreamEncoder().text(value) == json && StreamEncoder().text(AnyModel(value.encode)) == json)
            #expect(written { try JSONEncoder().encode(value) } == json)
            #expect(try JSONDecoder().decode(Value.self, from: Data(json.utf8)) == value)
            #expect(try StreamDecoder().decode(Value.self, from: Data(json.utf8)) == value)
        }
        try check(Size.small, #""small""#)
        try check(Level.low, "1")
        try check(Ratio(rawValue: 0.5), "0.5")
        try check(Point(rawValue: [1]), "[1]")
    }
}
