import Foundation
import StreamDecode
import Testing

private struct Point: Decodable, Equatable {
    let x: Int
    let y: Int?
}

@Suite struct ContainerTests {
    @Test(arguments: [
        #"{"x":1,"y":2}"#, #"{"y":2,"z":[{"x":9}],"x":1}"#, #"{"x":1,"y":null}"#, #"{"x":1}"#, "{}", #"{"x":null}"#,
        #"{"x":"1"}"#, #"{"x":1,"y":[]}"#, "[]", "null", "3", #"{"x":1,"x":2}"#, #"{"y":null,"y":5,"x":1}"#,
        #"{"\u0078":1}"#, #"{"x":1,}"#, #"{"é":0,"x":1,"x":2}"#,
    ])
    func structsMatchFoundation(json: String) async {
        await likeFoundation(Point.self, json)
        await likeFoundation([Point?].self, "[null,\(json),]")
        await likeFoundation([String: [Point]].self, #"{"a":[],"b":[{"x":0},\#(json)]}"#)
    }

    @Test(arguments: ["null", "true", "1", "1.5", #""a""#, "[]", "{}", "[1]", #"{"a":1}"#])
    func everyTypeMeetsEveryKindOfValue(json: String) async {
        func check<Value: Decodable & Equatable>(_ type: Value.Type) async {
            await likeFoundation(type, json)
            await likeFoundation(Box<Value>.self, #"{"v":\#(json)}"#)
        }
        await check(Bool.self)
        await check(Int.self)
        await check(UInt8.self)
        await check(Double.self)
        await check(Float.self)
        await check(CGFloat.self)
        await check(String.self)
        await check(Decimal.self)
        await check(Date.self)
        await check(Data.self)
        await check(URL.self)
        await check(Int?.self)
        await check([Int].self)
        await check(Set<Int>.self)
        await check([String: Int].self)
    }

    @Test func aTagMayComeAfterTheFieldsItGoverns() async {
        enum Shape: Decodable, Equatable {
            case point(Point)

            init(from decoder: any Decoder) throws {
                guard try decoder.container(keyedBy: DynamicKey.self).decode(String.self, forKey: "type") == "point"
                else { throw Boom() }
                self = .point(try Point(from: decoder))
            }
        }
        for json in [#"{"type":"point","x":1,"y":2}"#, #"{"x":1,"y":2,"type":"point"}"#] {
            #expect(await likeFoundation(Shape.self, json) == .value(.point(Point(x: 1, y: 2))))
        }
    }

    @Test func aSecondAttemptSeesTheWholeValue() async {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                let container = try decoder.singleValueContainer()
                log.append("\((try? container.decode([String: [Int]].self)) == nil)")
                log += try container.decode([String: [Double]].self).sorted { $0.key < $1.key }.map { "\($0)\($1)" }
            }
        }
        #expect(await likeFoundation(Scripted<Steps>.self, #"{"a":[1,2],"b":[3,4.5,6],"c":[7]}"#).value?.log.count == 4)
    }

    @Test func keysAreReadTwiceAndInAnyOrder() async {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                let (first, second) = (
                    try decoder.container(keyedBy: DynamicKey.self), try decoder.container(keyedBy: DynamicKey.self)
                )
                for key in ["c", "a", "c", "b", "a"] as [DynamicKey] {
                    log.append(
                        "\(try first.decode([Int].self, forKey: key)) \(try second.decode([Int].self, forKey: key))")
                }
                log.append(
                    "\(first.contains("b")) \(first.contains("z")) \(try first.decodeNil(forKey: "n")) \(first.allKeys.count)"
                )
                _ = try first.decodeNil(forKey: "z")
            }
        }
        #expect(
            await likeFoundation(Scripted<Steps>.self, #"{"a":[1],"b":[2,2],"n":null,"c":[3,3,3],"z":0}"#).value?.log
                .count == 6)
        #expect(
            await likeFoundation(Scripted<Steps>.self, #"{"a":[1],"b":[2],"n":1,"c":[]}"#)
                == .failure(.keyNotFound("z")))
    }

    @Test func subclassesShareAnObjectOrNestUnderSuper() async {
        class Base: Decodable { let id: Int }
        final class Flat: Base, Equatable {
            let name: String

            required init(from decoder: any Decoder) throws {
                let container = try decoder.container(keyedBy: DynamicKey.self)
                name = try container.decode(String.self, forKey: "name")
                try super.init(from: container.contains("super") ? container.superDecoder() : decoder)
            }

            static func == (left: Flat, right: Flat) -> Bool { (left.id, left.name) == (right.id, right.name) }
        }
        #expect(await likeFoundation(Flat.self, #"{"id":1,"name":"a"}"#).value?.id == 1)
        #expect(await likeFoundation(Flat.self, #"{"super":{"id":2},"name":"a"}"#).value?.id == 2)
        #expect(await likeFoundation(Flat.self, #"{"super":{},"name":"a"}"#) == .failure(.keyNotFound("super.id")))
    }

    @Test func unkeyedCopiesHaveTheirOwnCursorsAndFailuresDoNotMoveThem() async {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                var container = try decoder.unkeyedContainer()
                var start = container
                while !container.isAtEnd {
                    var ahead = container
                    log.append("\((try? ahead.decode([Int].self)) ?? []) \((try? ahead.decode([Int].self)) ?? [])")
                    log.append(
                        "\((try? container.decode(Bool.self)) ?? false) \(try container.decodeNil()) \(container.currentIndex)"
                    )
                    log.append("\(try container.decode([Int].self))")
                }
                for _ in 0..<(start.count ?? 0) { log.append("\(try start.decodeIfPresent([Int].self) ?? [0])") }
                log.append("\(Outcome { try start.decode(Int.self) }.failure != nil)")
            }
        }
        #expect(await likeFoundation(Scripted<Steps>.self, "[[1,2],[3],null,[4,5,6],[],[7]]").value?.log.count == 22)
    }

    @Test func unkeyedErrorsHaveTheIndex() async {
        #expect(
            await likeFoundation(Box<ContiguousArray<Int>>.self, #"{"v":[1,"x"]}"#) == .failure(.typeMismatch("v.#1")))
        #expect(await likeFoundation(Range<Int>.self, "[1]") == .failure(.valueNotFound("#1")))
    }

    @Test func nestedContainersOutliveTheirTurn() async {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                let root = try decoder.container(keyedBy: DynamicKey.self)
                let object = try root.nestedContainer(keyedBy: DynamicKey.self, forKey: "o")
                var list = try root.nestedUnkeyedContainer(forKey: "l")
                var inner = try list.nestedUnkeyedContainer()
                let point = try list.nestedContainer(keyedBy: DynamicKey.self)
                let last = try list.superDecoder()
                log.append("\(try root.decode(Int.self, forKey: "z")) \(try Int(from: last))")
                log.append(
                    "\(try point.decode(Int.self, forKey: "x")) \(try inner.decode(Int.self)) \(try object.decode(Int.self, forKey: "k"))"
                )
                log.append("\(try root.superDecoder(forKey: "absent").singleValueContainer().decodeNil())")
                log += [point.codingPath, inner.codingPath, last.codingPath].map {
                    "\($0.suffix(2).map(\.stringValue))"
                }
            }
        }
        let found = await likeFoundation(Scripted<Steps>.self, #"{"o":{"j":0,"k":1},"l":[[2,0],{"x":3},4],"z":5}"#)
        #expect(found.value?.log.prefix(3) == ["5 4", "3 2 1", "true"])
    }

    @Test func aStoredDecoderStaysCorrect() throws {
        struct Later: Decodable {
            let decoder: any Decoder
            init(from decoder: any Decoder) { self.decoder = decoder }
        }
        let points = (0..<40).map { Point(x: $0, y: -$0) }
        let json = "[" + points.map { #"{"x":\#($0.x),"y":\#($0.y!)}"# }.joined(separator: ",") + "]"
        for way in Way.all(json.bytes, StreamDecoder()) {
            let whole = try way.decoder.decode(Later.self, from: way.source())
            let each = try way.decoder.decode([Later].self, from: way.source())
            let records = try way.decoder.elements(Later.self, from: way.source()).collect()
            #expect(try [Point](from: whole.decoder) == points, "\(way.name)")
            #expect(try each.reversed().map { try Point(from: $0.decoder) } == points.reversed(), "\(way.name)")
            #expect(try records.map { try Point(from: $0.decoder) } == points, "\(way.name)")
            #expect(records[7].decoder.codingPath.map(\.intValue) == [7])
        }
    }

    @Test func keysMatchAsStringsDo() async {
        struct Named: Decodable, Equatable {
            let café: Int
        }
        await likeFoundation(Named.self, "{\"cafe\u{301}\":1,\"caf\u{E9}\":2}")
        enum Kelvin: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                let container = try decoder.container(keyedBy: DynamicKey.self)
                log = ["\(container.contains("K")) \(container.contains("\u{212A}"))"]
            }
        }
        for key in ["K", "\u{212A}"] {
            #expect(await likeFoundation(Scripted<Kelvin>.self, "{\"\(key)\":1}").value?.log == ["true true"])
        }
    }

    @Test(arguments: [3, 17, 100, 600]) func objectsOfAnyWidthFindEveryKey(width: Int) async {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                let container = try decoder.container(keyedBy: DynamicKey.self)
                for key in container.allKeys.map(\.stringValue).sorted() {
                    log.append(
                        "\(try container.decode(Int.self, forKey: DynamicKey(key))) \(container.contains(DynamicKey(key + "!")))"
                    )
                }
            }
        }
        // Keys of every length, some alike but for their middles, and each of them twice.
        let keys = (0..<width).map {
            String(repeating: "k", count: $0 % 12) + "\($0)" + String(repeating: "k", count: $0 % 11)
        }
        let json = "{" + (keys + keys).enumerated().map { "\"\($1)\":\($0)" }.joined(separator: ",") + "}"
        let expected = Outcome { try JSONDecoder().decode(Scripted<Steps>.self, from: Data(json.utf8)) }
        for decoder in [
            StreamDecoder(), StreamDecoder().shrunk(chunk: 100),
            StreamDecoder().with { $0.keyDecodingStrategy = .convertFromSnakeCase },
        ] {
            #expect(Outcome { try decoder.decode(Scripted<Steps>.self, from: .string(json)) } == expected)
        }
        #expect(expected.value?.log.count == width)
    }

    @Test func allKeysAndDictionaryErrorsFollowTheDocument() async {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                log = try decoder.container(keyedBy: DynamicKey.self).allKeys.map(\.stringValue)
            }
        }
        #expect(
            await everyWay(Scripted<Steps>.self, #"{"q":0,"b":[],"q":1,"z":0,"a":{}}"#).value?.log == [
                "q", "b", "z", "a",
            ])
        #expect(await everyWay([String: Int].self, #"{"a":1,"z":"x","b":"y"}"#).failure == .typeMismatch("z"))
    }

    @Test func dictionariesWithOtherKeys() async {
        enum Side: String, Decodable, CodingKeyRepresentable { case left, right }
        await likeFoundation([Int: String].self, #"{"1":"a","-2":"b"}"#)
        await likeFoundation([Int: String].self, #"{"x":"a"}"#)
        await likeFoundation([Int: String].self, #"{"7":1}"#)
        await likeFoundation([Side: Int].self, #"{"left":1,"right":2}"#)
        await likeFoundation([Side: Int].self, #"{"up":1}"#)
        await likeFoundation([Double: Int].self, "[1.5,1,2.5,2]")
        #expect(await likeFoundation([String: Int].self, #"{"a":1,"a":"x"}"#) == .value(["a": 1]))
    }

    @Test func enumsWithPayloadsAndIntegerKeys() async {
        enum Command: Decodable, Equatable {
            case move(Point)
            case stop
        }
        struct Numbered: Decodable, Equatable {
            enum CodingKeys: Int, CodingKey { case first = 7 }
            let first: Point
        }
        await likeFoundation([Command].self, #"[{"stop":{}},{"move":{"_0":{"x":1}}}]"#)
        await likeFoundation(Command.self, #"{"move":{"_0":{}}}"#)
        #expect(await likeFoundation(Numbered.self, #"{"first":{"x":[]}}"#) == .failure(.typeMismatch("#7.x")))
    }

    @Test func userInfoAndConfigurationReachTheModel() async throws {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                log = decoder.userInfo.map { "\($0.rawValue)=\($1)" }
            }
        }
        struct Scaled: DecodableWithConfiguration {
            let value: Int
            init(from decoder: any Decoder, configuration: Int) throws {
                value = try Point(from: decoder).x * configuration
            }
        }
        enum Ten: DecodingConfigurationProviding { static let decodingConfiguration = 10 }
        let found = await likeFoundation(Scripted<Steps>.self, "0") {
            $0.userInfo[CodingUserInfoKey(rawValue: "k")!] = 4
        }
        #expect(found.value?.log == ["k=4"])
        let data = Data(#"{"x":2}"#.utf8)
        #expect(try StreamDecoder().decode(Scaled.self, from: data, configuration: 3).value == 6)
        #expect(try StreamDecoder().shrunk().decode(Scaled.self, from: data, configuration: Ten.self).value == 20)
    }

    @Test func aConfiguredModelIsSetUpLikeAnyOther() throws {
        struct Scaled: DecodableWithConfiguration, DeclaresDefaults {
            var size = 7

            init() {}
            init(from decoder: any Decoder, configuration: Int) throws {
                size = try Self(from: decoder).size * configuration
            }
        }
        let repairs = Recorder<Repair>()
        let decoder = StreamDecoder.lenient.with { $0.onRepair = repairs.add }
        #expect(try decoder.decode(Scaled.self, from: .string("{}"), configuration: 3).size == 21)
        #expect(repairs.all.map(\.model) == ["Scaled"])
    }

    @Test func invalidUnicodeMattersOnlyWhenItIsRead() async {
        for bad in [
            #"\uD800"#.bytes, #"\uDC00"#.bytes, #"\uD800\u0041"#.bytes, [0xE9], [0xC0, 0xAF], [0xED, 0xA0, 0x80],
            [0xF4, 0x90, 0x80, 0x80], [0xF0, 0x9F, 0x98],
        ] {
            let text = "\"".bytes + bad + "\"".bytes
            #expect(await likeFoundation(String.self, text) == .failure(.syntax(.invalidUnicode)))
            #expect(await likeFoundation(Point.self, #"{"x":1,"s":"#.bytes + text + "}".bytes).value?.x == 1)
            #expect(
                await likeFoundation(Point.self, #"{"x":1,"y":2,"#.bytes + text + ":0}".bytes)
                    == .failure(.syntax(.invalidUnicode)))
            #expect(await likeFoundation(Point.self, #"{"x":1,"o":{"#.bytes + text + ":0}}".bytes).value?.x == 1)
        }
    }

    @Test func stringsAreKeptAsWritten() async {
        let json =
            #"["a\u0000b","\uFEFFx","\uD83D\uDE00😀","\"\\\/\b\f\n\r\t","\\","","\uFFFD","exactly 15 byte","exactly 16 bytes"]"#
        #expect(await likeFoundation([String].self, json).value?.prefix(3) == ["a\0b", "\u{FEFF}x", "😀😀"])
        #expect(await everyWay(String.self, "\"\u{FEFF}\u{FFFD}\"").value?.unicodeScalars.count == 2)
    }

    @Test func fiveHundredAndTwelveLevelsDecodeInsideATask() async {
        struct Nest: Decodable, Equatable { let n: [Nest] }
        func nested(_ depth: Int) -> Data {
            Data((String(repeating: "[", count: depth) + String(repeating: "]", count: depth)).utf8)
        }
        let objects = Data((String(repeating: #"{"n":["#, count: 256) + String(repeating: "]}", count: 256)).utf8)
        let (deepest, tooDeep) = (nested(512), nested(513))
        // A debug build needs more stack for this than a task has on macOS.
        let kinds = await onStack(kilobytes: 8192) {
            [StreamDecoder(), StreamDecoder().shrunk(chunk: 64), .lenient].map { decoder in
                [
                    errorOf { try decoder.decode(JSONValue.self, from: deepest) },
                    errorOf { try decoder.decode(Nest.self, from: objects) },
                    errorOf { try decoder.decode(JSONValue.self, from: tooDeep) },
                ].map { $0.map { Failure($0) } }
            }
        }
        #expect(kinds.allSatisfy { $0 == [nil, nil, .syntax(.tooDeep)] })
    }

    @Test func aSyntaxErrorBeatsTheModelAndSurvivesTry() async {
        enum Swallow: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                guard var container = try? decoder.unkeyedContainer() else { return }
                while !container.isAtEnd { _ = try? container.decode(Int.self) }
            }
        }
        #expect(
            await fromEverySource(Scripted<Swallow>.self, "[1,2,3,4,5,6,?]").failure == .syntax(.unexpectedCharacter))
        #expect(await fromEverySource([String].self, "[1,2,3,4,5,6").failure == .syntax(.truncated))
        #expect(await fromEverySource(Point.self, #"{"x":1,"y":2,"unread":[01]}"#).failure == .syntax(.invalidNumber))
        #expect(await fromEverySource(Int.self, #"{"a":[7],"b":?"#, at: "a[0]").value == 7)
    }

    @Test(.timeLimit(.minutes(10))) func aLoopThatSkipsBadElementsEndsOnBrokenInput() async {
        enum Lossy: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                var container = try decoder.unkeyedContainer()
                while !container.isAtEnd {
                    if (try? container.decode(Box<[Int]>.self)) == nil { _ = try? container.decode(JSONValue.self) }
                }
            }
        }
        #expect(
            await fromEverySource(Scripted<Lossy>.self, #"[{"v":[1]},{"v":[1,2,3,4,5,6,7,8,9,10,11"#).failure
                == .syntax(.truncated))
    }
}
