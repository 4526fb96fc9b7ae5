import Foundation
import StreamDecode
import Testing

private enum Currency: String, Codable, CaseIterable { case usd, eur }
private enum Rank: Int, Codable, CaseIterable {
    case first = 1
    case second
}

/// The properties that each kind of model has: the values whose form depends on the kind, and another model.
private struct Values: Equatable {
    var date = Date.distantPast
    var dates: [String: [Date?]] = [:]
    var prices: [Currency: Decimal] = [:]
    var ranks: [Rank: Date] = [:]
    var byDate: [Date: Bool] = [:]
    var any: JSONValue = [:]
    var inner: [AnyKind] = []
}

private struct Plain: Codable, Equatable {
    let date: Date, dates: [String: [Date?]], prices: [Currency: Decimal], ranks: [Rank: Date], byDate: [Date: Bool]
    let any: JSONValue, inner: [AnyKind]
}

private struct Ruled: CustomizesDecoding, Encodable, Equatable {
    static let keyRules: [KeyRule] = [.rename("created_at", to: "date"), .rename("when", to: "date", at: "plain")]
    static let dateStrategy: DateStrategy? = .secondsSince1970

    let date: Date, ranks: [Rank: Date], plain: Plain
}

private struct Forgiving: Codable, Equatable {
    @Lenient var date: Date?
    @Lenient var plain: Plain
}

private struct Deserialized: Deserializable, Encodable, Equatable {
    var date = Date.distantPast
    var prices: [Currency: Decimal] = [:]
    var plain: Plain?
    var inner: [AnyKind] = []
}

private class DeserializedClass: Deserializable, Encodable, Equatable {
    var date = Date.distantPast
    var inner: [AnyKind] = []

    required init() {}

    static func == (left: DeserializedClass, right: DeserializedClass) -> Bool {
        left.date == right.date && left.inner == right.inner
    }
}

extension Values: ReversibleMappable {
    init(map: Mapper) throws {
        (date, dates, prices) = (try map.from("at.date"), try map.from("at.dates"), try map.from("prices"))
        (byDate, any, inner) = (try map.from("byDate"), try map.from("any"), try map.from("more[0]"))
        map.dateStrategy = .secondsSince1970
        ranks = try map.from("ranks")
    }

    func write(to map: inout MapWriter) throws {
        try map.write(date, to: "at.date")
        try map.write(prices, to: "prices")
        try map.write(dates, to: "at.dates")
        try map.write(byDate, to: "byDate")
        try map.write(any, to: "any")
        try map.write(inner, to: "more[0]")
        map.dateStrategy = .secondsSince1970
        try map.write(ranks, to: "ranks")
    }
}

/// It is read by `init(map:)`, and written by the compiler's `encode(to:)`.
private struct HalfMapped: Encodable, Equatable {
    let date: Date, plain: Plain
}

extension HalfMapped: Mappable {
    init(map: Mapper) throws { (date, plain) = (try map.from("date"), try map.from("plain")) }
}

#if MACROS
@Mappable private struct Flags: OptionSet { let rawValue: Int }
@Mappable private struct Nick: Equatable { @From("") var text: String? }
@Mappable private struct Paging: Equatable { var next: Date? }

@Mappable private enum Unit: Hashable {
    case kg
    @Otherwise case other(String)
}

@Mappable(keys: .snakeCase) private struct Generated: Equatable {
    @From let kind = "generated"
    @From("at.date") let createdAt: Date?
    let weights: [Unit: Flags]
    var limit: Int? = 10
    let note: String??
    let nicks: [Nick]
    @From("") let paging: Paging?
    @From("") let plain: Plain?
    let figure: Figure
}

@Mappable(tag: "type") private enum Figure: Equatable {
    case plain(Plain)
    case deserialized(Deserialized)
    case counts([String: Int])
    case dated(at: Date, inner: [AnyKind])
    @Otherwise case other(JSONValue)
}

@Mappable private class Base: Equatable {
    @From("at.date") var date = Date.distantPast

    static func == (left: Base, right: Base) -> Bool {
        left.date == right.date && (left as? Derived)?.inner == (right as? Derived)?.inner
    }
}

@Mappable private final class Derived: Base {
    @From("at.inner") var inner: [AnyKind] = []

    override init() { super.init() }
}
#endif

private indirect enum AnyKind: Codable, Equatable {
    case plain(Plain)
    case ruled(Ruled)
    case forgiving(Forgiving)
    case deserialized(Deserialized)
    case deserializedClass(DeserializedClass)
    case byHand(Values)
    case halfMapped(HalfMapped)
    #if MACROS
    case generated(Generated), figure(Figure), derived(Derived)
    #endif

    var model: any Codable & Equatable { Mirror(reflecting: self).children.first!.value as! any Codable & Equatable }
}

extension SeededRandom {
    /// Seconds since 1970 have fewer bits for the fraction than a `Date`.
    private mutating func date() -> Date { Date(timeIntervalSince1970: Double(int(0...4_000_000_000_000)) / 1024) }
    private mutating func maybe<Value>(_ value: Value) -> Value? { pick([nil, value]) }

    fileprivate mutating func model(depth: Int) throws -> AnyKind {
        let any = try StreamDecoder().decode(
            JSONValue.self, from: .string(pick(["[1.50,1e400,null]", #"{"a/b":2.0}"#, "7"])))
        let own = Values(
            date: date(), dates: ["k": [date(), nil]], prices: pick([[:], [.usd: 1.25, .eur: 2]]),
            ranks: [pick(Rank.allCases): date()], byDate: [date(): true], any: any,
            inner: try (0..<(depth > 0 ? int(1...2) : 0)).map { _ in try model(depth: depth - 1) })
        let plain = Plain(
            date: own.date, dates: own.dates, prices: own.prices, ranks: own.ranks, byDate: own.byDate, any: any,
            inner: own.inner)
        let deserialized = Deserialized(date: date(), prices: own.prices, plain: maybe(plain), inner: own.inner)
        let object = DeserializedClass()
        (object.date, object.inner) = (date(), own.inner)
        var kinds: [AnyKind] = [
            .plain(plain), .ruled(Ruled(date: date(), ranks: own.ranks, plain: plain)),
            .forgiving(Forgiving(date: maybe(date()), plain: plain)), .deserialized(deserialized),
            .deserializedClass(object), .byHand(own), .halfMapped(HalfMapped(date: date(), plain: plain)),
        ]
        #if MACROS
        // One value in about twenty of these cannot be read back.
        let name = int(0...19) == 0 ? "counts" : "star"
        let figure: Figure = pick([
            .plain(plain), .deserialized(deserialized), .counts([int(0...19) == 0 ? "type" : "n": 1]),
            .dated(at: date(), inner: own.inner), .other(["type": .string(name), "any": any]),
        ])
        let derived = Derived()
        (derived.date, derived.inner) = (date(), own.inner)
        let generated = Generated(
            createdAt: maybe(date()),
            weights: [pick([.kg, .other(int(0...19) == 0 ? "kg" : "oz")]): Flags(rawValue: 5)],
            limit: maybe(3), note: pick([nil, .some(nil), "a"]), nicks: [Nick(text: maybe("a"))],
            paging: maybe(Paging(next: maybe(date()))), plain: maybe(plain), figure: figure)
        kinds += [.generated(generated), .generated(generated), .figure(figure), .derived(derived)]
        #endif
        return pick(kinds)
    }
}

/// Law 3: what is written reads back equal, or writing throws.
@Suite struct ReadsBackEqualTests {
    private let folder = ScratchFolder()

    /// The text that each of the writers makes of a model.
    private func texts<Model: Codable>(of model: Model) async throws -> [(writer: String, json: Data)] {
        let (document, records) = (folder.file([]), folder.file([]))
        try StreamEncoder().encode(model, to: .file(document))
        let writer = try RecordWriter(to: .file(records), format: .lines)
        try writer.append(model)
        try writer.finish()
        var chunks = Data()
        for try await chunk in StreamEncoder().chunks(of: One(model), format: .lines) { chunks += chunk }
        var texts = [
            ("encode", try StreamEncoder().encode(model)), ("encode(to:)", try Data(contentsOf: document)),
            ("RecordWriter", try Data(contentsOf: records)), ("chunks", chunks),
            ("RawJSON", try RawJSON(encoding: model).data),
        ]
        if let model = model as? any Mappable & Encodable {
            texts.append(("toJSONString", Data(try model.toJSONString(prettyPrint: true).utf8)))
        }
        if let model = model as? any Deserializable & Encodable {
            texts.append(("toJSONString", Data(try model.toJSONString().utf8)))
        }
        return texts
    }

    /// What `StreamDecoder()` and each of the model's one-line calls make of the text.
    private func readings(of type: (some Decodable).Type, from json: Data) throws -> [Any] {
        func mapped<Model: Mappable>(_ type: Model.Type) throws -> [Any] {
            [try Model(JSONData: json), try Model(JSONString: String(decoding: json, as: UTF8.self))]
        }
        func deserialized<Model: Deserializable>(_ type: Model.Type) throws -> [Any] {
            [try Model.deserialize(data: json), try Model.deserialize(json: String(decoding: json, as: UTF8.self))]
        }
        return try [StreamDecoder().decode(type, from: json)]
            + ((type as? any Mappable.Type).map { try mapped($0) } ?? [])
            + ((type as? any Deserializable.Type).map { try deserialized($0) } ?? [])
    }

    /// The same through `toDictionary`.
    private func readingsOfDictionary<Model: Codable>(of model: Model) throws -> [Any] {
        #if FULL_FOUNDATION
        func mapped<Own: Mappable & Encodable>(_ model: Own) throws -> Any { try Own(JSON: model.toDictionary()) }
        func deserialized<Own: Deserializable & Encodable>(_ model: Own) throws -> Any {
            try Own.deserialize(dict: model.toDictionary())
        }
        if let model = model as? any Mappable & Encodable { return [try mapped(model)] }
        if let model = model as? any Deserializable & Encodable { return [try deserialized(model)] }
        #endif
        return []
    }

    @Test func everyKindOfModelThroughEveryWriterAndReader() async throws {
        /// Returns false if writing throws.
        func check<Model: Codable & Equatable>(_ model: Model, seed: Int) async throws -> Bool {
            guard !(errorOf { try StreamEncoder().encode(model) } is EncodingError) else { return false }
            for (writer, json) in try await texts(of: model) {
                #expect(
                    try readings(of: Model.self, from: json).allSatisfy { $0 as? Model == model },
                    "seed \(seed), \(writer): \(String(decoding: json, as: UTF8.self))")
            }
            #expect(try readingsOfDictionary(of: model).allSatisfy { $0 as? Model == model }, "seed \(seed)")
            return true
        }
        var written = 0
        for seed in 0..<200 {
            var random = SeededRandom(seed)
            if try await check(random.model(depth: seed % 3).model, seed: seed) { written += 1 }
        }
        #expect(written > 180)
    }

    @Test func datesAreTextAtAnyDepthAndANumberKeepsItsMeaning() async throws {
        let date = Date(timeIntervalSince1970: 1_000_000_000)
        let plain = Plain(
            date: date, dates: [:], prices: [.usd: 1], ranks: [.first: date], byDate: [:], any: 1, inner: [])
        #expect(
            try Deserialized(date: date, plain: plain).toJSONString()
                == #"{"date":"2001-09-09T01:46:40.000Z","inner":[],"plain":{"any":1,"byDate":{},"date":"2001-09-09T01:46:40.000Z","dates":{},"inner":[],"prices":{"usd":1},"ranks":{"1":"2001-09-09T01:46:40.000Z"}},"prices":{}}"#
        )
        let foundation = try JSONEncoder().encode(plain)
        #expect(
            try StreamDecoder().decode(JSONValue.self, from: StreamEncoder().encode(plain))
                == StreamDecoder().decode(JSONValue.self, from: foundation))
        let stored = await everyWay(
            HalfMapped.self, #"{"date":1000000000,"plain":\#(String(decoding: foundation, as: UTF8.self))}"#)
        #expect(stored.value == HalfMapped(date: date, plain: plain))
        #expect(try JSONDecoder().decode(HalfMapped.self, from: StreamEncoder().encode(stored.value)) == stored.value)
    }
}

private struct One<Element>: AsyncSequence, AsyncIteratorProtocol {
    private var element: Element?

    init(_ element: Element) { self.element = element }

    func makeAsyncIterator() -> One { self }
    mutating func next() async -> Element? { element.take() }
}
