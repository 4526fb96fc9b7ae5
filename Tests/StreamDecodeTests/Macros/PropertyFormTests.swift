#if MACROS
import Foundation
import StreamDecode
import Testing

@Mappable private struct Inner: Equatable { let at: Date }

@Mappable private struct Times: Equatable {
    @From(date: .millisecondsSince1970) let sent: Date
    @From("due", date: .day) let deadline: Date?
    @From("a.b", date: .secondsSince1970) var all: [String: [Date?]] = [:]
    @From(key: "x/y.z", date: .day) let span: ClosedRange<Date>?
    let plain: Date?
    let inner: Inner?
}

@Mappable private class Stamped { @From(date: .day) var day: Date? }

private final class HandStamped: Stamped {
    required init(map: Mapper) throws {
        map.dateStrategy = .secondsSince1970
        try super.init(map: map)
    }
}

@Mappable(nulls: .written) private struct Nulls: Equatable {
    let text: String?, inner: Inner?, list: [Int]?, either: Int??
    @From("a.b") let nested: Int?
    @From(key: "c/d") let escaped: Int?
    @Lenient var loose: Int?
    @From("") let flattened: Inner?
}

private struct Foreign: Codable, Equatable { let code: Int? }

@Mappable private struct Record: Equatable {
    @From("userName", "login") var name: String?
    @From("meta.id") var id: Int?
    @From("") var inner: Inner?
    @From("") var rest: [String: Int]
}

@Mappable private struct Around: Equatable {
    @From("") let record: Record
    @From("") let foreign: Foreign
    let last: String?
}

@Mappable private struct Ordered: Equatable {
    let id: Int
    @From("") var rest: OrderedEntries<RawJSON>
}

@Mappable private struct Maybe: Equatable {
    let id: Int
    @From("") let rest: [String: Int]?
}

@Mappable private class Base { @From("") var rest: [String: Int] = [:] }
@Mappable private final class Derived: Base { let name: String }

private struct Wrapping: Decodable {
    let record: Record

    init(from decoder: any Decoder) throws { record = try Record(from: decoder) }
}

private struct ByHand: ReversibleMappable, Equatable {
    let name: String
    let rest: [String: Int]

    init(map: Mapper) throws { (name, rest) = (try map.from("name"), try map.rest(besides: "name")) }

    func write(to map: inout MapWriter) throws {
        try map.write(name, to: "name")
        try map.write(rest, to: "")
    }
}

struct PropertyFormTests {
    @Test func eachPropertyHasItsOwnDates() async throws {
        let json =
            #"{"sent":1500,"due":"2021-03-04","a":{"b":{"k":[2,null]}},"x\/y.z":["1969-12-31","1970-01-02"],"#
            + #""plain":"1970-01-01T00:00:03.000Z","inner":{"at":"1970-01-01T00:00:04.000Z"}}"#
        let times = try await keeps(Times.self, json)
        try roundTrip(Times.self, json)
        let dates = [
            times.sent, times.deadline, times.all["k"]?[0], times.span?.lowerBound, times.plain, times.inner?.at,
        ]
        #expect(dates.map { $0?.timeIntervalSince1970 } == [1.5, 1_614_816_000, 2, -86_400, 3, 4])
        #expect(try HandStamped(JSONString: #"{"day":"1970-01-02"}"#).day?.timeIntervalSince1970 == 86_400)
    }

    @Test func aKeyThatAnotherDecoderRenamesChangesNoDate() throws {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        let times = try decoder.decode(Times.self, from: Data(#"{"sent":0,"a":{"b":{"some_key":[2]}}}"#.utf8))
        #expect(times.all == ["some_key": [Date(timeIntervalSince1970: 2)]])
    }

    @Test func aDayHasNoTime() throws {
        let late = Times(sent: .now, deadline: Date(timeIntervalSince1970: 1), span: nil, plain: nil, inner: nil)
        #expect("\(errorOf { try StreamEncoder().encode(late) } as Any)".contains("midnight"))
        #expect(errorOf { try JSONEncoder().encode(late) } is EncodingError)
        let row = try StreamDecoder().decode(
            Checked<Times>.self,
            from: .string(#"{"sent":"x","due":"2021-03-04T00:00:00Z","x/y.z":["2021-02-30","2021-03-30"],"plain":0}"#))
        #expect(row.problems.map { "\($0.path!)" } == ["sent", "due", #"["x/y.z"][0]"#])
    }

    @Test func aNilCanBeWrittenAsNull() async throws {
        let json = #"{"text":null,"inner":null,"list":null,"a":{"b":null},"c\/d":null,"loose":null}"#
        try roundTrip(Nulls.self, "{}", writes: json)
        try await keeps(Nulls.self, json)
        try await keeps(
            Nulls.self, #"{"text":"a","inner":null,"list":[1],"either":null,"a":{"b":1},"c/d":2,"loose":3}"#)
    }
}

struct RestTests {
    @Test func itHasTheKeysThatNothingElseReads() async throws {
        let json = #"{"x":1,"userName":"a","meta":{"id":2},"at":"1970-01-01T00:00:00.000Z","code":3,"last":"z"}"#
        #expect(try await keeps(Around.self, json).record.rest == ["x": 1])
        #expect(
            await everyWay(Record.self, #"{"login":"a","userName":"b","userName":"c","at":null,"y":2}"#, .lenient)
                .value?.rest == ["y": 2])
        #expect(try Derived(JSONString: #"{"name":"a","n":1}"#).toJSONString() == #"{"n":1,"name":"a"}"#)
        #expect(
            try StreamDecoder().decode(Wrapping.self, from: .string(#"{"login":"a","y":2}"#)).record.rest == ["y": 2])
        #expect(try await keeps(ByHand.self, #"{"n":1,"name":"a"}"#).rest == ["n": 1])
    }

    @Test func entriesKeepTheirOrderAndText() throws {
        try roundTrip(Ordered.self, #"{"z":1.0,"id":1,"a":[ ]}"#, writes: #"{"id":1,"z":1.0,"a":[ ]}"#)
        let twice = try Ordered(JSONString: #"{"z":1,"id":1,"z":2}"#)
        #expect(
            try [StreamEncoder(), StreamEncoder(.sortedKeys)].allSatisfy {
                try $0.json(twice) == #"{"id":1,"z":1,"z":2}"#
            })
    }

    @Test func itsKeysAreDataUnderAStrategy() async throws {
        let (json, foundation) = (#"{"user_name":"a","some_key":1}"#, JSONDecoder())
        foundation.keyDecodingStrategy = .convertFromSnakeCase
        let expected = Record(name: "a", rest: ["some_key": 1])
        #expect(
            await everyWay(Record.self, json, StreamDecoder().with { $0.keyDecodingStrategy = .convertFromSnakeCase })
                .value == expected)
        #expect(try foundation.decode(Record.self, from: Data(json.utf8)) == expected)
    }

    @Test(arguments: ["userName", "login", "meta", "at"])
    func anEntryThatAPropertyWouldReadIsRefused(key: String) {
        #expect(errorOf { try StreamEncoder().encode(Record(rest: [key: 1])) } is EncodingError)
        #expect(errorOf { try JSONEncoder().encode(Record(rest: [key: 1])) } is EncodingError)
    }

    @Test func soIsOneThatTheModelAroundWouldRead() {
        let value = Around(record: Record(rest: ["last": 1]), foreign: Foreign(code: nil), last: nil)
        #expect(errorOf { try StreamEncoder().encode(value) } is EncodingError)
    }

    @Test func anOptionalOneIsNilWithoutKeys() async throws {
        #expect(try await keeps([Maybe].self, #"[{"id":1},{"id":1,"a":2}]"#).map(\.rest) == [nil, ["a": 2]])
        #expect(errorOf { try StreamEncoder().encode(Maybe(id: 1, rest: [:])) } is EncodingError)
    }

    @Test func aRowHasTheProblemsOfTheRestAlone() throws {
        let row = try StreamDecoder.strict.decode(
            Checked<Record>.self, from: .string(#"{"userName":"a","x":"1","y":[]}"#))
        #expect(row.problems.map { "\($0.path!)" } == ["x", "y"])
    }
}
#endif
