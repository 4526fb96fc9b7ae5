import Foundation
import StreamDecode
import Testing

private struct Point: Decodable, Equatable {
    let x: Int
    let label: String?
}

private struct Mapped: Mappable, Equatable {
    let id: Int
    let city: String?
    let sizes: [Int?]?
    let point: Point?

    init(map: Mapper) throws {
        id = try map.from(anyOf: "id", "uid", "legacy.id")
        city = try map.from("home.city")
        sizes = try map.from("sizes")
        point = try map.from("")
    }
}

/// It looks at the type first, and then reads the object again.
private struct Peeked: Decodable, Equatable {
    private struct Head: Decodable { let type: String }
    private enum Key: CodingKey { case body }

    let point: Point

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Key.self)
        _ = try container.decode(Head.self, forKey: .body)
        point = try container.decode(Point.self, forKey: .body)
    }
}

private struct Versioned: Codable, Equatable {
    private enum CodingKeys: CodingKey { case version, x }

    let version = 1
    let x: Int
}

private struct Empty: Decodable, Equatable {}

private func refusing(_ strictness: Strictness) -> StreamDecoder { StreamDecoder().with { $0.strictness = strictness } }

/// The path of the key that is refused, from every source and call, or nil.
private func refusal<Value: Decodable & Equatable>(
    _ type: Value.Type, _ json: String, _ decoder: StreamDecoder = .strict,
    sourceLocation: SourceLocation = #_sourceLocation
) async -> String? {
    let failure = await everyWay(type, json, decoder, sourceLocation: sourceLocation).failure
    return if case .dataCorrupted(let path) = failure { path } else { failure.map { "\($0)" } }
}

struct StrictnessTests {
    @Test func exactTypesLeavesAMapperNoConversionAndNoForgiveness() async {
        for json in [
            #"{"id":"7"}"#, #"{"id":7,"home":{"city":5}}"#, #"{"id":7,"sizes":[1,"x"]}"#, #"{"id":7,"sizes":1}"#,
            #"{"id":7,"sizes":"[1]"}"#, #"{"id":7,"x":[]}"#,
        ] {
            #expect(await everyWay(Mapped.self, json).value?.id == 7, "\(json)")
            #expect(await everyWay(Mapped.self, json, refusing(.exactTypes)).failure != nil, "\(json)")
        }
        let asked = refusing(.exactTypes).with { $0.leniency = .coerceTypes }
        #expect(await everyWay(Mapped.self, #"{"id":"7"}"#, asked).value?.id == 7)
        #expect(await everyWay(Box<Lenient<Int>>.self, #"{"v":"7"}"#, .strict).value?.v.wrappedValue == 7)
    }

    @Test func aKeyThatNoModelAsksForIsRefused() async {
        #expect(await refusal(Point.self, #"{"x":1,"label":null}"#) == nil)
        #expect(await refusal(Point.self, #"{"x":1,"lable":"a"}"#) == "lable")
        #expect(await refusal(Point.self, #"{"x":1,"é":1}"#) == "é")
        #expect(await refusal([Box<Point>].self, #"[{"v":{"x":1}},{"v":{"y":{},"x":1}}]"#) == "#1.v.y")
        #expect(await refusal(Versioned.self, #"{"version":1,"x":1}"#) == nil)
        #expect(await refusal(Empty.self, #"{"a":1}"#) == "a")
        let all = #"{"uid":2,"id":1,"legacy":{"id":3},"home":{"city":"a"},"x":1,"label":"b"}"#
        #expect(await refusal(Mapped.self, all) == nil)
        #expect(await refusal(Mapped.self, #"{"id":1,"home":{"city":"a","zip":1}}"#) == "home.zip")
        #expect(await refusal(Mapped.self, #"{"id":1,"legacy":{"name":1}}"#) == "legacy.name")
        #expect(await refusal(Box<[String: Point]>.self, #"{"v":{"a":{"x":1},"b":{"x":1}}}"#) == nil)
        #expect(await refusal(Box<[String: Point]>.self, #"{"v":{"a":{"x":1,"y":1}}}"#) == "v.a.y")
        #expect(await refusal(Box<JSONValue>.self, #"{"v":{"a":{"b":1}}}"#) == nil)
        #expect(await refusal(Box<RawJSON>.self, #"{"v":{"a":1}}"#) == nil)
        #expect(await refusal(Raw<Point>.self, #"{"x":1,"y":1}"#) == "y")
        #expect(await refusal(Point.self, #"{"x":1,"x":2}"#, refusing(.knownKeys)) == nil)
        let wide = (0..<600).map { #""k\#($0)":1"# }.joined(separator: ",")
        #expect(await refusal(Point.self, #"{\#(wide),"x":1}"#) == "k0")
    }

    @Test func modelsThatShareAnObjectAskTogether() async {
        #expect(await refusal(Peeked.self, #"{"body":{"type":"p","x":1}}"#) == nil)
        #expect(await refusal(Peeked.self, #"{"body":{"type":"p","x":1,"y":2}}"#) == "body.y")
    }

    @Test func keyRulesDecideWhatIsAskedFor() async {
        let decoder = StreamDecoder.strict.with { $0.keyRules = [.ignoreCase] }
        #expect(await refusal(Point.self, #"{"X":1,"LABEL":"a"}"#, decoder) == nil)
        #expect(await refusal(Point.self, #"{"X":1,"Y":"a"}"#, decoder) == "Y")
        #expect(await refusal(Point.self, #"{"x":1,"X":2}"#, decoder) == "X")
    }

    @Test func theErrorNamesTheKeyItsPlaceAndTheNearestKnownOne() throws {
        let error = try #require(
            errorOf { try StreamDecoder.strict.decode(Point.self, from: "{\"x\":1,\n \"lable\":2}".utf8) })
        #expect(
            "\(JSONDiagnostic(error))"
                == #"lable: The key "lable" is unknown (line 2, column 2). The nearest known key is "label"."#)
        #expect("\(error)".contains(#"The nearest known key is "label""#))
    }

    @Test func anObjectThatIsReadMayNotRepeatAKey() async {
        let unique = refusing(.uniqueKeys)
        for decoder in [unique, .strict] {
            for twice in [#"{"x":1,"x":2}"#, #"{"x":1,"\u0078":2}"#] {
                #expect(await refusal(Point.self, twice, decoder) == "x")
                #expect(await refusal([String: Int].self, twice, decoder) == "x")
                #expect(await refusal(OrderedEntries<Int>.self, twice, decoder) == "x")
                #expect(await refusal(Box<RawJSON>.self, #"{"v":[{"a":\#(twice)}]}"#, decoder) == "v.#0.a.x")
                #expect(await refusal([JSONValue].self, "[\(twice)]", decoder) == "#0.x")
                let entries = streamed(twice, decoder) { try $0.stream(.entries(Int.self).map(\.value), from: $1) }
                #expect(entries == StreamResult([1], .dataCorrupted("x")))
            }
        }
        #expect(await refusal(Point.self, #"{"y":1,"x":1,"y":2}"#, unique) == "y")
        #expect(await refusal(Point.self, #"{"x":1,"unread":{"y":1,"y":2}}"#, unique) == nil)
        let apart = streamed(#"[{"a":1},{"a":2}]"#, unique) {
            try $0.stream(.entries(Int.self, at: "[*]").map(\.value), from: $1)
        }
        #expect(apart == StreamResult([1, 2]))
    }

    @Test func aValueThatIsDroppedHasNoUnknownKeys() async {
        let decoder = refusing(.knownKeys).with { $0.leniency = .skipInvalidElements }
        let text = #"[{"x":"bad","label":"a"},{"x":2}]"#
        #expect(await fromEverySource([Point].self, text, decoder).value == [Point(x: 2, label: nil)])
        let records = streamed(#"[{"x":1,"y":1},{"x":2}]"#, decoder) { try $0.elements(Point.self, from: $1) }
        #expect(records == StreamResult([Point(x: 2, label: nil)]))
    }

    @Test func aParentDoesNotAnswerForItsRecordsKey() {
        let records = Records.elements(Point.self, at: "[*].points").withParent(Box<Int>.self).map(\.record.x)
        let text = #"[{"v":1,"points":[{"x":1}]},{"points":[{"x":2}],"v":1},{"points":[{"x":3}],"v":1,"w":1}]"#
        #expect(
            streamed(text, .strict) { try $0.stream(records, from: $1) }
                == StreamResult([1, 2], .dataCorrupted("#2.w")))
    }

    @Test func aLiveDocumentIsJudgedAtItsEnd() throws {
        let partial = StreamDecoder.strict.partial(Point.self)
        try partial.feed(#"{"x":1,"y":2}"#)
        #expect(errorOf { try partial.finish() }.map { Failure($0) } == .dataCorrupted("y"))
    }

    @Test func nothingOfARecordIsKept() throws {
        final class Marker: Sendable {}
        weak var marker: Marker?
        do {
            let held = Marker()
            marker = held
            let decoder = StreamDecoder.strict.shrunk(chunk: 8).with {
                $0.userInfo[CodingUserInfoKey(rawValue: "m")!] = held
            }
            for json in [
                #"[{"x":1},{"x":2}]"#, #"[{"x":1,"y":1},{"x":2}]"#, #"[{"x":1},{"x":"a"}]"#, #"[{"x":1},{"x""#,
            ] {
                _ = try? decoder.decode([Point].self, from: json.utf8)
                _ = try? decoder.decode([Checked<Point>].self, from: json.utf8)
            }
        }
        #expect(marker == nil)
    }

    #if MACROS
    @Test func allThatAMacroDeclaresIsAskedFor() async {
        let all =
            #"{"v":2,"id":1,"uid":2,"home":{"city":"a"},"a_key_of_more_than_sixteen_bytes":1,"type":"dot","size":3}"#
        #expect(await refusal(Declared.self, all) == nil)
        #expect(await refusal([Declared].self, #"[{"type":"box","x":1,"uid":2}]"#) == nil)
        #expect(await refusal(Declared.self, #"{"id":1,"type":"box","x":1,"size":3}"#) == "size")
        #expect(await refusal(Declared.self, #"{"id":1,"type":"dot","size":3,"home":{"zip":1}}"#) == "home.zip")
        #expect(await refusal(Declared.self, #"{"id":1,"type":"dot","size":3,"id":1}"#) == "id")
        #expect(await refusal(Declared.self, #"{"id":"1","type":"dot","size":3}"#) == "\(Failure.typeMismatch("id"))")
        #expect(await refusal(Declared.self, #"{"id":1,"type":"odd","any":3}"#) == nil)
        #expect(await refusal(Derived.self, #"{"own":1,"base":2}"#) == nil)
        #expect(await refusal(Reserved.self, #"{"Type":"a","Protocol":1}"#) == nil)
        #expect(errorOf { try StreamDecoder.strict.decode(Shown.self, from: #"{"a":1}"#.utf8) } == nil)
        #expect(await refusal(Derived.self, #"{"own":1,"base":2,"bass":2}"#) == "bass")
    }
    #endif
}

#if MACROS
@Mappable(tag: "type", writes: false) private enum Figure: Equatable {
    case dot(size: Int)
    case box(Point)
    @Otherwise case other(RawJSON)
}

@Mappable(writes: false) private struct Declared: Equatable {
    @From("v") let version = 2
    @From("id", "uid") let id: Int
    @From("home.city") let city: String?
    @From("a_key_of_more_than_sixteen_bytes") let long: Int?
    @From("") let figure: Figure
}

@Mappable private struct Reserved: Equatable {
    let `Type`: String
    let `Protocol`: Int
}

@Mappable(writes: false) private final class Shown { @MainActor var a: Int }

@Mappable private class Base { let base: Int }

@Mappable private final class Derived: Base, Equatable {
    let own: Int

    static func == (left: Derived, right: Derived) -> Bool { left.own == right.own }
}
#endif
