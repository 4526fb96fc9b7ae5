import Foundation
import StreamDecode
import Testing

private struct Required<Value: Codable & Equatable>: ReversibleMappable, Equatable {
    let v: Value

    init(map: Mapper) throws { v = try map.from("v") }
    func write(to map: inout MapWriter) throws { try map.write(v, to: "v") }
}

private struct Maybe<Value: Decodable & Equatable>: Mappable, Equatable {
    let v: Value?

    init(map: Mapper) throws { v = try map.from("v") }
}

#if MACROS
@Mappable private struct Generated<Value: Codable & Equatable>: Equatable { let v: Value }
#endif

private enum Level: Int, ReversibleMappable { case off, low, high }
private enum PlainLevel: Int, Codable { case off, low, high }

/// Law 1: unasked, a value is converted only if nothing is lost or guessed.
@Suite struct NothingChangesSilentlyTests {
    /// What a scalar means, whichever type spells it. It shares no code with the conversions.
    private func meaning(of value: JSONValue) -> JSONValue {
        if let flag = value.boolValue { return .bool(flag) }
        guard let text = value.stringValue?.trimmingCharacters(in: .whitespaces) else { return value }
        if ["true", "yes", "on", "y", "t"].contains(text.lowercased()) { return true }
        if ["false", "no", "off", "n", "f"].contains(text.lowercased()) { return false }
        return Decimal(string: text).flatMap { try? StreamDecoder().decode(JSONValue.self, from: .string("\($0)")) }
            ?? value
    }

    @Test func whatIsConvertedUnaskedIsWrittenWithTheSameMeaning() throws {
        var (random, converted) = (SeededRandom(34), 0)
        func check<Model: Codable>(_ type: Model.Type, _ scalar: String) throws {
            guard let model = try? StreamDecoder().decode(type, from: .string(#"{"v":\#(scalar)}"#)) else { return }
            let read = try StreamDecoder().decode(JSONValue.self, from: .string(scalar))
            let written = try StreamDecoder().decode(JSONValue.self, from: StreamEncoder().encode(model), at: "v")
            guard read != written else { return }
            converted += 1
            // Of the numbers, 0 and 1 can stand for a Boolean. A Boolean stands for nothing else.
            let expected =
                written.boolValue == nil
                ? meaning(of: read) : [0: false, 1: true][meaning(of: read)] ?? meaning(of: read)
            #expect(read.boolValue == nil && meaning(of: written) == expected, "\(scalar) as \(type) gives \(written)")
        }
        func check<Value: Codable & Equatable>(each type: Value.Type, _ scalar: String) throws {
            try check(Required<Value>.self, scalar)
            #if MACROS
            try check(Generated<Value>.self, scalar)
            #endif
        }
        for _ in 0..<600 {
            let number =
                random.pick(["", "", "-"]) + "\(random.int(0...random.pick([2, 300])))"
                + random.pick(["", "", ".0", ".5", ".25", ".000", "e1"])
            let word = random.pick(["true", "false", "Yes", "OFF", "maybe", ""])
            let scalar = random.pick([
                number, number, "\"\(number)\"", "\" \(number) \"", "true", "false", "\"\(word)\"",
            ])
            try check(each: Int.self, scalar)
            try check(each: UInt8.self, scalar)
            try check(each: Double.self, scalar)
            try check(each: Float.self, scalar)
            try check(each: Decimal.self, scalar)
            try check(each: String.self, scalar)
            try check(each: Bool.self, scalar)
            try check(each: Level.self, scalar)
            try check(each: PlainLevel.self, scalar)
        }
        #expect(converted > 1000)
    }

    @Test func aLossMustBeAskedFor() async {
        func check<Value: Codable & Equatable>(_ json: String, _ coerced: Value) async {
            let object = #"{"v":\#(json)}"#
            #expect(await everyWay(Required<Value>.self, object).failure != nil, "\(json)")
            #expect(await everyWay(Maybe<Value>.self, object).failure != nil, "\(json)")
            #expect(await everyWay(Maybe<Maybe<Value>>.self, #"{"v":\#(object)}"#).failure != nil, "\(json)")
            #expect(await everyWay(Maybe<Value>.self, object, .allowing(.coerceTypes)).value?.v == coerced)
            #expect(errorOf { try JSONDecoder().decode(Maybe<Value>.self, from: Data(object.utf8)) } != nil)
        }
        await check("19.99", 19)
        await check(#""88.01""#, 88)
        await check("true", 1)
        await check("true", Decimal(1))
        await check("false", "false")
        await check("-1", true)
        await check("1.5", Level.low)
        await check("1.5", PlainLevel.low)
        await check("[2,1.5]", [2, 1] as [Int?])
        await check("1.5", [1])
        await check(#""[1.5]""#, [1])
        await check(#"{"$numberDouble":"1.5"}"#, 1)
    }

    @Test func whatHasNoMeaningIsStillNil() async throws {
        #expect(
            await everyWay([Maybe<Int>].self, #"[{"v":"abc"},{"v":[]},{"v":"18.0"}]"#).value?.map(\.v) == [
                nil, nil, 18,
            ])
        let error = try #require(errorOf { try Required<Int>(JSONString: #"{"v":19.99}"#) })
        #expect(JSONDiagnostic(error).hint == "Add .coerceTypes to leniency.")
    }

    @Test func aLossDoesNotPassToTheNextKey() async {
        struct Price: Mappable, Equatable {
            let value: Int?
            init(map: Mapper) throws { value = try map.from(anyOf: "price", "old") }
        }
        #expect(await everyWay(Price.self, #"{"price":19.99,"old":5}"#).failure == .dataCorrupted("price"))
        #expect(await everyWay(Price.self, #"{"price":"none","old":5}"#).value?.value == 5)
    }

    @Test func keysThatAreEqualOnlyInSwiftAreAnError() async throws {
        let json = "{\"\u{F1}\":1,\"a\":2,\"n\u{303}\":3}"
        #expect(await everyWay([String: Int].self, json).failure == .dataCorrupted("\u{F1}"))
        #expect(await everyWay(JSONValue.self, json).failure == .dataCorrupted("\u{F1}"))
        #expect(await everyWay(Maybe<[String: Int]>.self, #"{"v":\#(json)}"#).failure != nil)
        #expect(await everyWay([Int: Int].self, #"{"01":1,"1":2}"#).failure == .dataCorrupted("#1"))
        #expect(
            "\(try #require(errorOf { try StreamDecoder().decode(JSONValue.self, from: .string(json)) }))".contains(
                "OrderedEntries"))
        #expect(await everyWay(OrderedEntries<Int>.self, json).value?.map(\.value) == [1, 2, 3])

        let dropped = await everyWay(JSONValue.self, json, .allowing(.skipInvalidElements))
        #expect(dropped.value == ["\u{F1}": 1, "a": 2] && dropped.repairs == ["skipped \u{F1}"])
        #expect(await everyWay([String: Int].self, json, .lenient).value == ["\u{F1}": 1, "a": 2])
    }

    @Test func aKeyThatComesTwiceIsNoSuchError() async {
        await likeFoundation([String: Int].self, "{\"\u{F1}\":1,\"\\u00f1\":2}")
        await likeFoundation([Int: Int].self, #"{"01":1,"2":2,"01":3}"#)
    }

    @Test func aSnapshotInventsNothing() throws {
        enum Cents: ValueTransform {
            static func value(from source: Int) -> Double { Double(source) / 100 }
        }
        struct Priced: Decodable { @Transformed<Cents> var v: Double }
        struct Forgiving: Decodable { @Lenient var v: Int }
        struct Declared: DeclaresDefaults { var v = 3 }
        func isShown(_ type: (some Decodable).Type) throws -> Set<Bool> {
            try Set(
                [StreamDecoder(), .lenient].map { decoder in
                    let reply = decoder.partial(type)
                    try reply.feed(#"{"w":1,"v":"#)
                    return try reply.snapshot() != nil
                })
        }
        let waiting: [any Decodable.Type] = [
            Box<Int>.self, Box<Bool>.self, Box<Date>.self, Box<Decimal>.self, Box<JSONValue>.self, Box<RawJSON>.self,
            Box<Box<Double>>.self, Required<Int>.self, Priced.self, Forgiving.self,
        ]
        for type in waiting { #expect(try isShown(type) == [false], "\(type)") }
        let shown: [any Decodable.Type] = [
            Box<String>.self, Box<[Int]>.self, Box<[String: Int]>.self, Box<Int?>.self, Box<Box<String>>.self,
            Declared.self,
        ]
        for type in shown { #expect(try isShown(type) == [true], "\(type)") }

        let reply = StreamDecoder.lenient.partial([Box<Int>].self)
        try reply.feed("[{},{")
        #expect(try reply.snapshot() == [Box(v: 0)])
    }
}
