#if MACROS
import Foundation
import StreamDecode
import Testing

@Mappable private struct Circle: Equatable { let r: Double }

@Mappable private struct Labelled: Equatable {
    let text: String
    let type: String
}

private struct Foreign: Codable, Equatable {
    let type: String
    let n: Int
}

@Mappable(tag: "type") private enum Shape: Equatable {
    case circle(Circle)
    @From("rect", "rectangle") case rectangle(width: Double, height: Double = 1, map: String?)
    case point
    case label(Labelled)
    case foreign(Foreign)
    case loose([String: JSONValue])
    case own(type: String)
    indirect case group(shapes: [Shape])
    @Otherwise case unknown(RawJSON)
}

@Mappable(keys: .snakeCase, tag: "kind") private enum Block: Equatable {
    case toolUse(toolID: String)
    case `default`
}

@Mappable(tag: "kind") private enum Forgetful: Equatable {
    case known
    @Otherwise case unknown
}

@Mappable(tag: "kind") private enum Remembering: Equatable {
    case shape(Shape)
    @Otherwise case unknown(String)
}

@Mappable private enum Unit: Equatable {
    case kg, lb
    @From("tonne", "t") case ton
    @Otherwise case other(String)
}

@Mappable private enum Size: String, CaseIterable, CaseDefaultable {
    case small = "S"
    case medium, none

    static let defaultCase = Size.medium
}

@Mappable private enum Priority: Int {
    case low = 1
    case high
}

@Mappable private enum Level: Int {
    case debug
    @Otherwise case unknown
}

@Mappable private struct Parcel: Equatable {
    let unit: Unit
    var size: Size?
    @From(default: Priority.low) let priority: Priority
}

@Mappable(tag: "type") private enum Pet: Equatable {
    case cat, dog
}

@Mappable(tag: "type") private enum Thing: Equatable {
    @From("cat", "dog") case pet(Pet)
    @From("a", "b") case foreign(Foreign)
    @From("c", "d") case labelled(type: String, `in`: Int)
    case circle(Circle?)
}

@Mappable private struct Scale: Equatable {
    let shown: Unit?
    var stored = Unit.kg
    let all: [Unit]
}

@Mappable private final class Endless {
    @From("") let again: Endless
}

struct MacroEnumTests {
    @Test(arguments: [
        #"{"type":"cat"}"#, #"{"type":"dog"}"#, #"{"type":"b","n":1}"#, #"{"type":"d","in":1}"#, #"{"type":"circle"}"#,
    ])
    func aPayloadChoosesAmongTheNamesOfItsCase(json: String) throws {
        try roundTrip(Thing.self, json)
    }

    @Test func aPayloadWithAnotherTagIsRefused() {
        let shapes: [Shape] = [
            .label(Labelled(text: "", type: "x")), .foreign(Foreign(type: "x", n: 1)), .own(type: "x"),
            .loose(["type": 1]),
        ]
        for shape in shapes {
            #expect(throws: EncodingError.self) { try StreamEncoder().encode(shape) }
            #expect(throws: EncodingError.self) { try JSONEncoder().encode(shape) }
        }
    }

    @Test func aBadValueIsNeverTheEmptyName() async {
        let found = await everyWay(Scale.self, #"{"shown":[],"stored":{},"all":[null,{},"lb"]}"#, .lenient)
        #expect(found.value == Scale(shown: nil, all: [.lb]))
        #expect(found.repairs.count == 4)
    }

    @Test(.disabled(if: Build.isSanitized)) func aModelThatHoldsItselfIsAnError() {
        #expect(errorOf { try Endless(JSONString: #"{"a":1}"#) }.map { "\($0)" }?.contains("stack") == true)
    }

    @Test(arguments: [
        (#"{"type":"circle","r":2}"#, Shape.circle(Circle(r: 2))),
        (#"{"type":"rect","width":2,"height":3,"map":"a"}"#, .rectangle(width: 2, height: 3, map: "a")),
        (#"{"type":"point"}"#, .point),
        (#"{"type":"label","text":"a"}"#, .label(Labelled(text: "a", type: "label"))),
        (#"{"type":"foreign","n":1}"#, .foreign(Foreign(type: "foreign", n: 1))),
        (#"{"type":"loose","n":1}"#, .loose(["n": 1])),
        (#"{"type":"own"}"#, .own(type: "own")),
        (
            #"{"type":"group","shapes":[{"type":"label","text":"a"}]}"#,
            .group(shapes: [.label(Labelled(text: "a", type: "label"))])
        ),
    ])
    private func theTagIsWrittenFirstAndOnce(json: String, shape: Shape) async throws {
        #expect(try roundTrip(Shape.self, json) == shape)
        #expect(await everyWay(Shape.self, json).value == shape)
    }

    @Test func theTagMayStandAnywhereAndHaveSeveralNames() throws {
        try roundTrip(Shape.self, #"{"width":2,"type":"rectangle"}"#, writes: #"{"type":"rect","width":2,"height":1}"#)
        #expect(
            try roundTrip([Block].self, #"[{"kind":"tool_use","tool_id":"a"},{"kind":"default"}]"#) == [
                .toolUse(toolID: "a"), .default,
            ])
        try roundTrip(Remembering.self, #"{"kind":"shape","type":"label","text":"a"}"#)
    }

    @Test func theTagIsWrittenOnceUnderEverySetting() throws {
        var encoder = StreamEncoder()
        encoder.outputFormatting = .sortedKeys
        encoder.keyEncodingStrategy = .custom { DynamicKey($0.last!.stringValue.uppercased()) }
        #expect(try encoder.json(Shape.foreign(Foreign(type: "foreign", n: 1))) == #"{"N":1,"TYPE":"foreign"}"#)
    }

    @Test func anotherTagIsKeptOrRefused() async throws {
        try roundTrip([Shape].self, #"[{"z":2.0, "type":"star"}]"#)
        #expect(try roundTrip(Remembering.self, #"{"kind":"new"}"#) == .unknown("new"))
        #expect(await everyWay(Forgetful.self, #"{"kind":"new"}"#).value == .unknown)
        #expect(errorOf { try StreamEncoder().encode([Forgetful.unknown]) } is EncodingError)
        #expect(await everyWay([Block].self, #"[{"kind":"new"}]"#).failure == .dataCorrupted("#0.kind"))
        #expect(await everyWay(Shape.self, #"{"r":1}"#).failure == .keyNotFound("type"))
        #expect(await everyWay(Shape.self, #"{"type":"circle"}"#).failure == .keyNotFound("r"))
    }

    @Test func withoutATagTheValueIsTheName() async throws {
        #expect(
            try roundTrip([Unit].self, #"["kg","t","oz"]"#, writes: #"["kg","tonne","oz"]"#) == [
                .kg, .ton, .other("oz"),
            ])
        #expect(try roundTrip([Size].self, #"["S","medium","none"]"#) == [.small, .medium, .none])
        #expect(try roundTrip(Unit.self, #""lb""#) == .lb)
        #expect(await everyWay([Unit].self, #"["\u006bg"]"#).value == [.kg])
        #expect(await everyWay([Unit].self, "[{}]").failure == .typeMismatch("#0"))
        #expect(await everyWay([Size].self, #"["small"]"#).failure == .dataCorrupted("#0"))
    }

    @Test func theRulesForEnumsApply() async {
        let json = #"{"unit":5,"size":"MEDIUM","priority":"2"}"#
        let found = await everyWay(Parcel.self, json)
        #expect(found.value == Parcel(unit: .other("5"), size: .medium, priority: .high))
        #expect(found.repairs == ["converted unit", "converted size", "converted priority"])
        #expect(await everyWay([Size].self, #"["XL"]"#, .allowing(.useDefaultCases)).value == [.medium])
    }

    @Test func aNumberIsTheRawValue() throws {
        try roundTrip(Parcel.self, #"{"unit":"kg"}"#, writes: #"{"unit":"kg","priority":1}"#)
        #expect(try [Level](JSONString: "[0,7]") == [.debug, .unknown])
        #expect(try StreamEncoder().json([Level.debug]) == "[0]")
        #expect(errorOf { try StreamEncoder().encode([Level.unknown]) } is EncodingError)
    }
}
#endif
