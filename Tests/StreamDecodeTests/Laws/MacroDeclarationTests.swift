#if MACROS
import Foundation
import StreamDecode
import Testing

private enum Version: String, Codable { case first, second }

@Mappable private struct Request: Equatable {
    @From("jsonrpc") let version = "2.0"
    @From let api = Version.first
    @From("meta.retries") let retries = -1
    @Unmapped let timeout = 30
    let created = Date(timeIntervalSince1970: 0)
    let id: Int
    let method: String
}

@Mappable private final class Feature {
    @From let type = "Feature"
    let id: Int
}

@Mappable(keys: .snakeCase) private struct Account: Equatable {
    var userID: Int?
    var loginCount = 0
    @From("@odata.nextLink") var next: String?
}

@Mappable private struct Code: Equatable {
    let rawValue: String
}

extension Code: RawRepresentable {}

@Mappable private struct Percent: RawRepresentable, Equatable {
    let rawValue: Int

    init?(rawValue: Int) {
        guard 0...100 ~= rawValue else { return nil }
        self.rawValue = rawValue
    }
}

@Mappable(keys: .snakeCase) private struct Styles: OptionSet { let rawValue: UInt8 }
@Mappable private struct NotRaw: Equatable { let rawValue: Int }

@Mappable private struct Caption: Equatable { let caption: String }

@Mappable private struct Link: Equatable {
    let url: URL
    let id: UUID
    @From("") let caption: Caption?
}

private struct PlainLink: Codable, Equatable {
    let version: Version
    let title: String
}

@Mappable private struct Post<Flattened: Codable & Equatable>: Equatable {
    let text: String
    @From("") let link: Flattened?
}

@Mappable private struct Paging: Equatable { var next: String? }
private struct PlainPaging: Codable, Equatable { var next: String? }

@Mappable private struct Defaulted: Equatable {
    @From("") var caption: Caption? = Caption(caption: "none")
    var extra: JSONValue = [:]
}

@Mappable private struct Nick: Equatable { @From("") var s: String? }

@Mappable private struct Tagged: Equatable { let type: String }

@Mappable(tag: "type") private enum Event<Other: Codable & Equatable>: Equatable {
    case counts([String: Int])
    case entries(OrderedEntries<Int>)
    case any(JSONValue)
    @From("true") case yes
    @Otherwise case other(Other)
}

@Mappable private enum Unit: Equatable {
    case kg
    @Otherwise case other(String)
}

@Mappable(tag: "type") private enum Kind: Equatable {
    case known
    @Otherwise case other(String)
}

@Mappable private class Report {
    @From("meta.title") var title = ""
    @From("user.name") var name = ""
    var rows: [Int] = []
}

@Mappable private final class SignedReport: Report {
    @From("meta.author") var author = ""
    var user = Caption(caption: "")

    override init() { super.init() }
}

@Mappable private class Upload {
    var user = Caption(caption: "")
    var rows: [Int] = []
}

@Mappable private final class NamedUpload: Upload {
    @From("user.name") var name = ""

    override init() { super.init() }
}

private final class HandReport: Report {
    override func write(to map: inout MapWriter) throws {
        try super.write(to: &map)
        try map.write(true, to: "meta.isByHand")
    }
}

/// Laws 2 and 3, for what only the macro declares.
@Suite struct MacroDeclarationTests {
    @Test func aConstantIsWrittenAndChecked() async throws {
        let whole = #"{"jsonrpc":"2.0","api":"first","meta":{"retries":-1},"id":1,"method":"m"}"#
        try roundTrip(Request.self, whole)
        try roundTrip(Request.self, #"{"id":1,"method":"m","timeout":1,"created":5}"#, writes: whole)
        try roundTrip(Feature.self, #"{"id":1}"#, writes: #"{"type":"Feature","id":1}"#)
        for (member, key) in [
            (#""jsonrpc":"1.0""#, "jsonrpc"), (#""api":"second""#, "api"), (#""meta":{"retries":1}"#, "meta.retries"),
        ] {
            #expect(await everyWay(Request.self, #"{"id":1,"method":"m",\#(member)}"#).failure == .dataCorrupted(key))
        }
        #expect(
            await everyWay(Request.self, #"{"id":1,"method":"m","jsonrpc":null}"#).failure == .valueNotFound("jsonrpc"))

        let reply = StreamDecoder().partial(Request.self)
        try reply.feed(#"{"id":1,"jsonrpc":"2."#)
        #expect(try reply.snapshot()?.id == 1)
    }

    @Test func keysAreReadUnderAStrategyAndNeverTakenForPaths() async {
        let decoder = StreamDecoder().with { $0.keyDecodingStrategy = .convertFromSnakeCase }
        #expect(
            await everyWay(Account.self, #"{"user_id":1,"login_count":2}"#, decoder).value
                == Account(userID: 1, loginCount: 2))
        #expect(await everyWay(Account.self, #"{"@odata.nextLink":"x"}"#).failure == .dataCorrupted("@odata.nextLink"))
    }

    @Test func aRawValueIsBare() async throws {
        #expect(
            try roundTrip([Code].self, #"["JP",{"rawValue":"BO"}]"#, writes: #"["JP","BO"]"#).map(\.rawValue) == [
                "JP", "BO",
            ])
        #expect(try roundTrip([Styles].self, #"[3,{"raw_value":4}]"#, writes: "[3,4]").map(\.rawValue) == [3, 4])
        try roundTrip(NotRaw.self, #"{"rawValue":1}"#)
        #expect(await everyWay([Percent].self, "[100,101]").failure == .dataCorrupted("#1"))
    }

    @Test func aFlattenedOptionalIsNilOnlyIfNoneOfItsKeysIsThere() async throws {
        #expect(try roundTrip(Post<Link>.self, #"{"text":"a"}"#).link == nil)
        #expect(try roundTrip(Post<PlainLink>.self, #"{"text":"a"}"#).link == nil)
        #expect(try roundTrip(Post<Paging>.self, #"{"text":"a"}"#).link == nil)
        for member in [#""id":"x""#, #""caption":"x""#] {
            #expect(await everyWay(Post<Link>.self, #"{"text":"a",\#(member)}"#).failure == .keyNotFound("url"))
        }
        #expect(await everyWay(Post<PlainLink>.self, #"{"text":"a","title":"b"}"#).failure == .keyNotFound("version"))
    }

    @Test func aFlattenedValueReadsBackOrIsRefused() throws {
        #expect(try roundTrip(Post<Paging>.self, #"{"text":"a","next":null}"#).link == Paging())
        #expect(errorOf { try StreamEncoder().encode(Post(text: "a", link: PlainPaging())) } is EncodingError)
        #expect(errorOf { try Defaulted(caption: nil).toJSONString() } is EncodingError)
        #expect(try roundTrip(Defaulted.self, #"{"caption":"none","extra":null}"#).extra == .null)
        #expect(try roundTrip([Nick].self, #"["a",null,{}]"#, writes: #"["a",null,null]"#).map(\.s) == ["a", nil, nil])
    }

    @Test func aDictionaryBesideATagHasOnlyTheOtherKeys() async throws {
        #expect(await everyWay(Event<Tagged>.self, #"{"a":1,"type":"counts"}"#).value == .counts(["a": 1]))
        try roundTrip(Event<Tagged>.self, #"{"type":"entries","a":1}"#)
        try roundTrip(Event<Tagged>.self, #"{"a":1,"type":"any"}"#)
        let refused: [Event<Tagged>] = [.counts(["type": 1]), .any(["a": 1]), .any(["type": "counts"])]
        for event in refused { #expect(errorOf { try event.toJSONString() } is EncodingError, "\(event)") }
    }

    @Test func theOtherwiseCaseReadsBackOrIsRefused() throws {
        #expect(try roundTrip(Event<Tagged>.self, #"{"type":"new"}"#) == .other(Tagged(type: "new")))
        #expect(try roundTrip(Event<Tagged>.self, #"{"type":true}"#, writes: #"{"type":"true"}"#) == .yes)
        let refused: [any Encodable] = [
            Event.other(Caption(caption: "a")), Event.other(Tagged(type: "counts")),
            Event.other(["type": JSONValue.null]),
            Unit.other("kg"), Kind.other("known"),
        ]
        for value in refused {
            #expect(errorOf { try StreamEncoder().encode(value) } is EncodingError, "\(value)")
            #expect(errorOf { try JSONEncoder().encode(value) } is EncodingError, "\(value)")
        }
    }

    @Test(arguments: [1, 400_000]) func classesShareThePathsOfOneAnotherAtAnySize(count: Int) throws {
        let folder = ScratchFolder()
        func check(_ model: some Encodable, _ expected: [String: JSONValue]) throws {
            let url = folder.file([])
            try StreamEncoder().encode(model, to: .file(url))
            var found = try StreamDecoder().decode([String: RawJSON].self, from: .file(url))
            #expect(found.removeValue(forKey: "rows")?.data.count == 4 * count + 1)
            #expect(try found.mapValues { try StreamDecoder().decode(JSONValue.self, from: $0.data) } == expected)
        }
        let (signed, named, byHand) = (SignedReport(), NamedUpload(), try HandReport(JSONString: "{}"))
        let rows = [Int](repeating: 100, count: count)
        (signed.rows, named.rows, byHand.rows) = (rows, rows, rows)
        try check(signed, ["meta": ["title": "", "author": ""], "user": ["name": "", "caption": ""]])
        try check(named, ["user": ["name": "", "caption": ""]])
        try check(byHand, ["meta": ["title": "", "isByHand": true], "user": ["name": ""]])
    }
}
#endif
