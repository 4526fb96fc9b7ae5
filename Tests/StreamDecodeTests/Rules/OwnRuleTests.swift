import Foundation
import StreamDecode
import Testing

private struct Owner: Codable, Equatable {
    var id = 0
    var since: Date?
}

private struct Stamp: Codable, Equatable {
    let date: Date

    init(_ date: Date) { self.date = date }
    init(from decoder: any Decoder) throws { date = try decoder.singleValueContainer().decode(Date.self) }
    func encode(to encoder: any Encoder) throws { try date.encode(to: encoder) }
}

private struct Cat: CustomizesDecoding, Deserializable, Encodable, Equatable {
    static let keyRules: [KeyRule] = [
        .rename("cat_id", to: "id"), .rename("ID", to: "id"), .rename("owner_id", to: "id", at: "keeper"),
        .rename("keeper", to: "owner"),
    ]
    static let dateStrategy: DateStrategy? = .millisecondsSince1970

    var id = 0
    var born = Date(timeIntervalSince1970: 0)
    var visits: [String: [Date]] = [:]
    var owner: Owner?
}

private struct MappedCat: CustomizesDecoding, Mappable, Equatable {
    static let keyRules: [KeyRule] = [.rename("cat_id", to: "id"), .ignoreCase]
    static let dateStrategy: DateStrategy? = .millisecondsSince1970

    let id: Int, city: String, born: Date, seen: Date

    init(map: Mapper) throws {
        (id, city, born) = (try map.from("id"), try map.from("home.city"), try map.from("born"))
        map.dateStrategy = .secondsSince1970
        seen = try map.from("seen")
    }
}

private protocol Dating { static var strategy: DateStrategy { get } }

private struct Dated<Way: Dating>: CustomizesDecoding, Deserializable, Encodable, Equatable {
    static var dateStrategy: DateStrategy? { Way.strategy }
    var dates: [Date] = []
}

@Suite struct OwnRuleTests {
    let second = Date(timeIntervalSince1970: 1)

    @Test func theRulesHoldForTheTypeWhereverItIsAndForNoOther() async {
        struct Home: Decodable, Equatable {
            let id: Int
            let cats: [String: [Cat]]
            let built: Date
        }
        let cat = #"{"cat_id":2,"born":1000,"visits":{"cat_id":[1000]},"keeper":{"owner_id":3,"cat_id":9,"since":5}}"#
        let found = await everyWay(Home.self, #"{"cat_id":9,"id":1,"cats":{"k":[\#(cat)]},"built":5}"#)
        let later = Date(timeIntervalSinceReferenceDate: 5)
        let expected = Cat(id: 2, born: second, visits: ["cat_id": [second]], owner: Owner(id: 3, since: later))
        #expect(found.value == Home(id: 1, cats: ["k": [expected]], built: later) && found.repairs.isEmpty)
        #expect(await everyWay(Box<Cat>.self, #"{"v":{"cat_id":"x"}}"#).failure == .typeMismatch("v.id"))
        #expect(
            await everyWay(Cat.self, #"{"id":1,"born":0,"visits":{},"keeper":{"owner_id":[]}}"#).failure
                == .typeMismatch("owner.id"))
        #expect(await everyWay(Box<Cat>.self, #"{"v":"{\"ID\":4}"}"#, .lenient).value?.v.id == 4)
    }

    @Test func theyBeatTheDecoders() async {
        let decoder = StreamDecoder.lenient.with {
            $0.keyDecodingStrategy = .convertFromSnakeCase
            $0.keyRules = [.rename("cat_id", to: "other", at: "v"), .rename("no", to: "id"), .rename("b", to: "born")]
        }
        let found = await fromEverySource(Box<Cat>.self, #"{"v":{"no":1,"cat_id":2,"b":1000}}"#, decoder)
        #expect(found.value?.v == Cat(id: 2, born: second))
    }

    @Test func aMappableModelHasThemUnderAnyDecoder() async {
        let found = await likeFoundation(MappedCat.self, #"{"cat_id":2,"HOME":{"City":"Oslo"},"born":1000,"seen":1}"#)
            .value
        #expect(found?.id == 2 && found?.city == "Oslo" && found?.born == second && found?.seen == second)
    }

    @Test func aModelOfOneScalarTakesTheDatesOfTheModelAroundItUnlessItHasItsOwn() async {
        struct Day: CustomizesDecoding, Equatable {
            static let dateStrategy: DateStrategy? = .secondsSince1970
            let date: Date
            init(from decoder: any Decoder) throws { date = try decoder.singleValueContainer().decode(Date.self) }
        }
        struct Model: CustomizesDecoding, Equatable {
            static let dateStrategy: DateStrategy? = .millisecondsSince1970
            let stamp: Stamp, day: Day
        }
        let found = await everyWay(Model.self, #"{"stamp":1000,"day":1}"#).value
        #expect(found?.stamp.date == second && found?.day.date == second)
    }

    @Test func theDatesOfAnyCollectionAreTheModelsOwn() async throws {
        struct Stay: CustomizesDecoding, Deserializable, Encodable, Equatable {
            static let dateStrategy: DateStrategy? = .secondsSince1970
            var span = Date.distantPast...Date.distantFuture
            var guests: ContiguousArray<Owner> = []
        }
        let found = await everyWay(Stay.self, #"{"span":[1,2],"guests":[{"id":1,"since":5}]}"#).value
        #expect(found?.span == second...second + 1 && found?.guests[0].since?.timeIntervalSinceReferenceDate == 5)
        #expect(try found?.toJSONString() == #"{"guests":[{"id":1,"since":"2001-01-01T00:00:05.000Z"}],"span":[1,2]}"#)
    }

    @Test func aKeyThatWouldNotReadBackIsRefused() {
        struct Book: CustomizesDecoding, Deserializable, Encodable {
            static let keyRules: [KeyRule] = [.rename("name", to: "title")]
            var title = "t", name = "n"
        }
        #expect(throws: EncodingError.self) { try Book().toJSONString() }
    }

    @Test func aMalformedPathIsAnError() {
        struct Model: CustomizesDecoding { static let keyRules: [KeyRule] = [.rename("a", to: "b", at: "x..y")] }
        #expect(throws: JSONPathError.self) { try StreamDecoder.lenient.decode([Model].self, from: .string("[{}]")) }
    }

    @Test func whatIsWrittenHasTheFilesKeysAndReadsBack() throws {
        struct Shelter: Deserializable, Encodable, Equatable {
            var id = 1
            var cats: [Cat] = []
        }
        let cat = Cat(id: 2, born: second, visits: ["id": [second]], owner: Owner(id: 3, since: second))
        let text =
            #"{"born":1000,"cat_id":2,"keeper":{"owner_id":3,"since":"1970-01-01T00:00:01.000Z"},"visits":{"id":[1000]}}"#
        let shelter = Shelter(cats: [cat])
        #expect(try shelter.toJSONString() == #"{"cats":[\#(text)],"id":1}"#)
        #expect(try Shelter.deserialize(json: shelter.toJSONString()) == shelter)
        #if FULL_FOUNDATION
        #expect(try Cat.deserialize(dict: cat.toDictionary()) == cat && cat.toDictionary()["cat_id"] as? Int == 2)
        #endif
    }

    @Test func datesReadBackUnderEachStrategy() throws {
        enum Seconds: Dating { static let strategy = DateStrategy.secondsSince1970 }
        enum Milliseconds: Dating { static let strategy = DateStrategy.millisecondsSince1970 }
        enum Deferred: Dating { static let strategy = DateStrategy.deferredToDate }
        enum ISO: Dating { static let strategy = DateStrategy.iso8601 }
        enum Ordered: Dating { static let strategy = DateStrategy.automatic(order: .dayFirst) }
        enum Custom: Dating {
            static let strategy = DateStrategy.custom { Date(timeIntervalSince1970: try Double(from: $0) / 1000) }
        }
        #if FULL_FOUNDATION
        enum Formatted: Dating {
            static var strategy: DateStrategy {
                let formatter = DateFormatter()
                (formatter.dateFormat, formatter.timeZone) = ("dd/MM/yyyy HH:mm:ss.SSS", .gmt)
                return .formatted(formatter)
            }
        }
        #endif
        enum Opaque: Dating { static let strategy = DateStrategy.custom { _ in .distantPast } }
        var random = SeededRandom(3)
        func check<Way: Dating>(_ way: Way.Type, _ make: (Double) -> Date) throws {
            let model = Dated<Way>(dates: (0..<200).map { _ in make(Double(random.int(0...4_000_000_000_000))) })
            let found = try Dated<Way>.deserialize(json: model.toJSONString(), decoder: StreamDecoder()).dates
            let wrong = zip(found, model.dates).filter(!=).map { ($0.timeIntervalSince1970, $1.timeIntervalSince1970) }
            #expect(wrong.isEmpty && found.count == 200, "\(way): \(wrong)")
        }
        func unix(_ milliseconds: Double) -> Date { Date(timeIntervalSince1970: milliseconds / 1000) }
        func any(_ number: Double) -> Date { Date(timeIntervalSinceReferenceDate: number / 7001) }
        try check(Seconds.self, unix)
        try check(Milliseconds.self, unix)
        try check(Custom.self, unix)
        #if FULL_FOUNDATION
        try check(Formatted.self) { unix(($0 / 125).rounded() * 125) }
        #endif
        try check(Deferred.self, any)
        try check(Ordered.self, any)
        // Close to 2001 a `Date` has more than the nine digits that Foundation reads.
        try check(ISO.self) { unix($0 + 1.1e12) }
        #expect(throws: EncodingError.self) { try Dated<Opaque>(dates: [second]).toJSONString() }
    }

    #if FULL_FOUNDATION
    @Test func aDictionaryKeepsEveryDigitOfADecimal() throws {
        struct Amounts: Deserializable, Encodable {
            var exact = [Decimal(string: "12345678901234567.89")!]
            var plain = 0.1
        }
        let members = try Amounts().toDictionary()
        #expect(members["exact"] as? [Decimal] == Amounts().exact)
        #expect(type(of: members["plain"]!) == Double.self)
    }
    #endif
}
