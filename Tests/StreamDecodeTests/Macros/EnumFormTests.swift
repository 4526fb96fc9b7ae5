#if MACROS
import Foundation
import StreamDecode
import Testing

@Mappable(untagged: true) private enum ID: Equatable {
    case number(Int)
    case text(String)
}
@Mappable(untagged: true) private enum Amount: Equatable {
    case whole(Int)
    case real(Double)
    case flag(Bool)
}

@Mappable(untagged: true) private enum Width: Equatable {
    @From("auto") case automatic
    case unset
    case range(min: Int, max: Int?)
    case named(name: String?)
    case steps([Int])
}

@Mappable(untagged: true) private enum Moment: Equatable {
    case date(Date)
    case text(String)
    case `Type`(Int)
    case none
}

@Mappable(untagged: true) private enum Content: Equatable {
    case text(String)
    case parts([Content])
}

/// Each case reads the whole of the next level before it fails.
@Mappable(untagged: true) private indirect enum Chain: Equatable {
    case first(next: Chain, end: Bool)
    case second(next: Chain, end: [Int])
    case third(next: Chain, end: Int)
    case last(Bool)

    var depth: Int { if case .third(let next, _) = self { next.depth + 1 } else { 0 } }
}

private enum HandID: ReversibleMappable, Equatable {
    case number(Int)
    case text(String)

    init(map: Mapper) throws { self = try map.firstCase({ .number(try $0.from("")) }, { .text(try $0.from("")) }) }

    func write(to map: inout MapWriter) throws {
        switch self {
        case .number(let number): try map.write(number, to: "")
        case .text(let text): try map.write(text, to: "")
        }
    }
}

@Mappable(keys: .snakeCase) private indirect enum Filter: Equatable {
    case equals(String)
    case anyOf([Filter])
    case all
    @From("between", "range") case between(low: Int?, high: Int?)
    case note(String?)
}

@Mappable private enum Open: Equatable {
    case known(Int)
    @Otherwise case other(RawJSON)
}

@Mappable private struct Named {
    let name: String
    @From("") let open: Open
}

@Mappable(tag: "type", content: "data") private enum Event: Equatable {
    case ids([Int])
    case ping
    case moved(x: Int?, y: Int?)
    @Otherwise case other(JSONValue)
}

@Mappable(tag: "[0]", content: "[1]") private enum Pair: Equatable {
    case notice(String)
    case close
}

private struct Meta: Codable, Equatable { var kind: String?, name: String }
@Mappable private struct ByPath: Equatable { @From("meta.name") let name: String }
@Mappable private struct ByModel: Equatable { let meta: Labels }
@Mappable private struct Labels: Equatable { let name: String }
private struct ByCodable: Codable, Equatable { let meta: Meta }

@Mappable(tag: "meta.kind") private enum Object: Equatable {
    case path(ByPath)
    case model(ByModel)
    case codable(ByCodable)
    case plain(Labels)
    case loose([String: JSONValue])
    case bare
    case inline(meta: Labels)
    @Otherwise case other(JSONValue)
}

@Mappable(tag: "op") private enum Frame: Equatable {
    @From(10) case hello(Labels)
    @From(0, 0x0B) case text(body: String)
    @Otherwise case other(Int)
}

@Mappable(tag: "ok") private enum Answer: Equatable {
    @From(true) case success(value: Int)
    @From(false) case failure(error: String)
}

@Mappable private enum Status: Equatable {
    @From(200) case ok
    @From(404) case missing
    @Otherwise case other(Int)
}

@Mappable private struct TagFirst: Equatable {
    let op: Int
    @From("") let frame: Frame
}

@Mappable private struct TagLast: Equatable {
    @From("") let event: Event
    let type: String
}

@Mappable private struct WithRest: Equatable {
    @From("") let frame: Frame?
    @From("") let rest: [String: JSONValue]
}

@Mappable private struct MaybeEvent: Equatable {
    let id: Int
    @From("") let event: Event?
}

private func refusal(_ value: some Encodable) -> String? {
    guard errorOf({ try JSONEncoder().encode(value) }) is EncodingError else { return nil }
    return (errorOf { try StreamEncoder().encode(value) } as? EncodingError).map { "\($0)" }
}

private func snapshots<Model: Decodable & Equatable>(_ type: Model.Type, _ json: String) throws -> [Model] {
    let partial = StreamDecoder().partial(type)
    var shown: [Model] = []
    for byte in json.utf8 {
        try partial.feed([byte])
        if let value = try partial.snapshot(), value != shown.last { shown.append(value) }
    }
    return shown
}

struct UntaggedEnumTests {
    @Test func theFirstExactCaseComesBeforeAnyThatConverts() async throws {
        #expect(try await keeps([ID].self, #"[7,"7"]"#) == [.number(7), .text("7")])
        #expect(try await keeps([HandID].self, #"[7,"7"]"#) == [.number(7), .text("7")])
        let found = await everyWay([Amount].self, #"[1,1.5,true,"2","2.5"]"#)
        #expect(found.value == [.whole(1), .real(1.5), .flag(true), .whole(2), .real(2.5)] && found.repairs.count == 2)
        #expect(await everyWay([ID].self, "[1.5]", .lenient).value == [.text("1.5")])
        #expect(await everyWay([Amount].self, #"["2"]"#, .strict).failure == .dataCorrupted("#0"))
    }

    @Test func digitsAreNoExactDate() async throws {
        let moments = try await keeps([Moment].self, #"["1970-01-01T00:00:00.000Z","90210",5,null]"#)
        #expect(moments == [.date(Date(timeIntervalSince1970: 0)), .text("90210"), .Type(5), .none])
    }

    @Test func aCaseMayBeANameOrNullOrHaveLabels() async throws {
        let widths = try await keeps([Width].self, #"["auto",null,{"min":1},{"name":"a"},{},[1]]"#)
        #expect(
            widths == [.automatic, .unset, .range(min: 1, max: nil), .named(name: "a"), .named(name: nil), .steps([1])])
    }

    @Test func theErrorSaysWhyEachCaseFailed() {
        let message = "\(errorOf { try [Width](JSONString: #"[{"min":[],"name":["secret"]}]"#) }!)"
        for part in [
            "No case of Width", "As automatic: Expected", "As range: At min: Expected to decode Int",
            "As named: At name:", "As steps",
        ] {
            #expect(message.contains(part))
        }
        #expect(!message.contains("secret"))
    }

    @Test func aKeyThatOnlyAFailedCaseAskedForIsUnknown() async {
        #expect(await everyWay(Width.self, #"{"min":"wide"}"#).value == .named(name: nil))
        #expect(await everyWay(Width.self, #"{"min":"wide"}"#, .strict).failure == .dataCorrupted("min"))
    }

    @Test(arguments: [StreamDecoder(), .strict, .lenient])
    func nestedOnesAreNotTriedAgainAtEachLevel(decoder: StreamDecoder) throws {
        func chain(_ last: String) -> JSONSource {
            .string(String(repeating: #"{"next":"#, count: 40) + last + String(repeating: #","end":7}"#, count: 40))
        }
        let read = try decoder.decode(Chain.self, from: chain("true"))
        #expect(read.depth == 40)
        guard decoder.leniency.isEmpty else { return }
        #expect("\(errorOf { try decoder.decode(Chain.self, from: chain("[]")) }!)".count < 5000)
        #expect(try decoder.decode(Chain.self, from: StreamEncoder().encode(read)) == read)
    }

    @Test func aCaseThatWouldBeReadAsAnotherIsRefused() throws {
        #expect(refusal([Amount.real(2)])?.contains("real of Amount would be read back as whole") == true)
        #expect(try StreamEncoder().json([Amount.real(2.5), .flag(false)]) == "[2.5,false]")
    }

    @Test func aSnapshotShowsOnlyTheOneCaseThatCanFit() throws {
        #expect(
            try snapshots(Content.self, #"["ab"]"#).suffix(3) == [
                .parts([.text("")]), .parts([.text("a")]), .parts([.text("ab")]),
            ])
        #expect(try snapshots(Width.self, #"{"name":"a","min":1}"#) == [.range(min: 1, max: nil)])
    }

    @Test func aRowHasOneProblem() throws {
        let row = try StreamDecoder.strict.decode(Checked<[Width]>.self, from: .string(#"[1,{"min":1},{"name":[]}]"#))
        #expect(row.problems.map { "\($0.path!)" } == ["[0]", "[2]"])
    }
}

struct KeyedEnumTests {
    @Test func theKeyNamesTheCase() async throws {
        let json = #"{"any_of":[{"equals":"a"},"all",{"between":{"low":1}},{"between":{}},{"note":null}]}"#
        let cases: [Filter] = [
            .equals("a"), .all, .between(low: 1, high: nil), .between(low: nil, high: nil), .note(nil),
        ]
        #expect(try await keeps(Filter.self, json) == .anyOf(cases))
        try roundTrip(Filter.self, json)
        try roundTrip(
            [Filter].self, #"[{"all":{}},{"range":{"high":2},"equals":null}]"#,
            writes: #"["all",{"between":{"high":2}}]"#)
    }

    @Test(arguments: [#"{"equals":"a","any_of":[]}"#, "{}", #"{"x":1}"#, #""equals""#, #""x""#, #"{"all":false}"#, "1"])
    func anythingElseIsAnError(json: String) async {
        #expect(await everyWay(Filter.self, json).failure != nil)
    }

    @Test func anUnknownValueIsKept() throws {
        try roundTrip(Named.self, #"{"new": 1.0,"name":"a"}"#, writes: #"{"name":"a","new":1.0}"#)
        try roundTrip([Open].self, #"[{"known":1},{"new": 1.0},"bare"]"#)
        #expect(try refusal(Open.other(RawJSON(encoding: ["known": 1]))) != nil)
    }

    @Test func itsKeysFollowTheStrategies() throws {
        let decoder = StreamDecoder().with { $0.keyDecodingStrategy = .convertFromSnakeCase }
        #expect(try decoder.decode(Filter.self, from: .string(#"{"any_of":["all"]}"#)) == .anyOf([.all]))
    }

    @Test func aSnapshotGrowsOnceTheKeyIsThere() throws {
        #expect(try snapshots(Filter.self, #"{"x":1,"equals":"ab"}"#) == [.equals(""), .equals("a"), .equals("ab")])
    }

    @Test func aRowHasEveryProblemOfItsCase() throws {
        let row = try StreamDecoder.strict.decode(
            Checked<Filter>.self, from: .string(#"{"between":{"low":"a","high":[]}}"#))
        #expect(row.problems.map { "\($0.path!)" } == ["between.low", "between.high"])
    }
}

struct TagFormTests {
    @Test func theContentStandsBesideTheTag() async throws {
        let json =
            #"[{"type":"ids","data":[1]},{"type":"ping"},{"type":"moved","data":{}},{"type":"moved","data":{"y":2}},{"data":1,"type":"new"}]"#
        #expect(try await keeps([Event].self, json).prefix(3) == [.ids([1]), .ping, .moved(x: nil, y: nil)])
        try roundTrip([Event].self, json)
        #expect(await everyWay(Event.self, #"{"data":null,"type":"ping"}"#, .strict).value == .ping)
        #expect(try await keeps([Pair].self, #"[["notice","a"],["close"]]"#) == [.notice("a"), .close])
    }

    @Test(arguments: [
        #"{"meta":{"kind":"path","name":"a"}}"#, #"{"meta":{"kind":"model","name":"a"}}"#,
        #"{"meta":{"kind":"codable","name":"a"}}"#,
        #"{"meta":{"kind":"plain"},"name":"a"}"#, #"{"meta":{"kind":"loose","n":1}}"#, #"{"meta":{"kind":"bare"}}"#,
        #"{"meta":{"kind":"inline","name":"a"}}"#, #"{"meta":{"kind":"new"},"n":1}"#,
    ])
    func aTagMayBeAtAPath(json: String) async throws {
        try await keeps(Object.self, json)
        try roundTrip(Object.self, json)
    }

    @Test func aPayloadWithAnotherTagAtThatPathIsRefused() {
        #expect(refusal(Object.codable(ByCodable(meta: Meta(kind: "path", name: "a")))) != nil)
    }

    @Test func aTagMayBeANumberOrABoolean() async throws {
        let frames = try await keeps([Frame].self, #"[{"op":10,"name":"a"},{"op":0,"body":"b"},{"op":5}]"#)
        #expect(frames == [.hello(Labels(name: "a")), .text(body: "b"), .other(5)])
        try roundTrip(Frame.self, #"{"op":"11","body":""}"#, writes: #"{"op":0,"body":""}"#)
        #expect(
            try await keeps([Answer].self, #"[{"ok":true,"value":1},{"ok":false,"error":"e"}]"#) == [
                .success(value: 1), .failure(error: "e"),
            ])
        #expect(try await keeps([Status].self, "[200,404,500]") == [.ok, .missing, .other(500)])
        #expect(refusal(Status.other(200)) != nil && refusal(Frame.other(11)) != nil)
        #expect(
            try snapshots(Frame.self, #"{"op":0,"body":"ab"}"#) == [
                .text(body: ""), .text(body: "a"), .text(body: "ab"),
            ])
    }

    @Test func aPropertyMayShareTheTag() async throws {
        try await keeps([TagFirst].self, #"[{"op":10,"name":"a"},{"op":11,"body":"b"},{"op":5}]"#)
        try await keeps([TagLast].self, #"[{"type":"ping"},{"type":"ids","data":[]},{"type":"new","data":1}]"#)
        #expect(refusal(TagFirst(op: 0, frame: .other(5))) != nil && refusal(TagLast(event: .ping, type: "ids")) != nil)
    }

    @Test func theRestOfASnapshotLosesTheKeysOfALateTag() throws {
        #expect(
            try snapshots(WithRest.self, #"{"name":"a","op":10,"z":2}"#).last
                == WithRest(frame: .hello(Labels(name: "a")), rest: ["z": 2]))
    }

    @Test func aFlattenedEnumIsNilWithoutItsTag() async throws {
        #expect(await everyWay(MaybeEvent.self, #"{"id":1,"data":2}"#).value == MaybeEvent(id: 1, event: nil))
        let kept = try await keeps(MaybeEvent.self, #"{"id":1,"type":"new","x":2}"#)
        #expect(kept.event == .other(["type": "new", "x": 2]))
        #expect(refusal(MaybeEvent(id: 1, event: .other(["type": "new", "id": "2"]))) != nil)
    }
}
#endif
