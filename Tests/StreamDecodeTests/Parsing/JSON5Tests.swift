import Foundation
import Testing

@testable import StreamDecode

/// Any document, read through the typed calls so that both decoders convert each token themselves.
private indirect enum Tree: Decodable, Equatable {
    case null, notANumber
    case bool(Bool)
    case number(bits: UInt64, Int?, Decimal?)
    case string([UInt8])
    case array([Tree])
    case object([String: Tree])

    init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        if (try? decoder.container(keyedBy: DynamicKey.self)) != nil {
            self = .object(try value.decode([String: Tree].self))
        } else if (try? decoder.unkeyedContainer()) != nil {
            self = .array(try value.decode([Tree].self))
        } else if let bool = try? value.decode(Bool.self) {
            self = .bool(bool)
        } else if let text = try? value.decode(String.self) {
            self = .string(text.bytes)
        } else if value.decodeNil() {
            self = .null
        } else {
            let number = try value.decode(Double.self)
            // Past these sizes Foundation's own conversions are inexact.
            let isSmall = number == 0 || 1e-9..<1e12 ~= abs(number)
            self =
                try number.isNaN
                ? .notANumber
                : .number(
                    bits: number.bitPattern, isSmall ? try? value.decode(Int.self) : nil,
                    isSmall ? value.decode(Decimal.self) : nil)
        }
    }
}

@Suite struct JSON5Tests {
    private let json5 = StreamDecoder().with { $0.allowsJSON5 = true }
    private let braceless = StreamDecoder().with { ($0.allowsJSON5, $0.assumesTopLevelDictionary) = (true, true) }

    private static func gap(_ random: inout SeededRandom) -> String {
        random.pick(["", "", "", "", " ", "\n", "\r\n", "\t", "\u{0B}", "\u{0C}", "/* ' } */", "// \" ]\n", "/**/"])
    }

    private static func string(_ random: inout SeededRandom) -> String {
        let quote = random.pick(["'", "\""])
        let pieces = [
            "a", "bc", " ", "é", "😀", "/*", "//", quote == "'" ? "\"" : "'", #"\'"#, #"\""#, #"\\"#, #"\x41"#, #"\xe9"#,
            #"\u00e9"#, #"\ud83d\ude00"#, #"\n"#, "\\\n", "\\\r\n", "\\\r", "x",
        ]
        return quote + (0..<random.int(0...5)).map { _ in random.pick(pieces) }.joined() + quote
    }

    private static func members(_ random: inout SeededRandom, depth: Int) -> String {
        let names = [
            "a", "_b", "$", "null", "true", "Infinity_", "größe", "名前", "e\u{301}", "x1", "PK", "\"q\"", "'r'",
        ]
        return list(&random) { random, place in
            let name = random.int(0...4) == 0 ? string(&random) : random.pick(names)
            let key = name.last == "'" || name.last == "\"" || place == 0 ? name : name + "\(place)"
            return key + gap(&random) + ":" + value(&random, depth: depth - 1)
        }
    }

    private static func list(_ random: inout SeededRandom, _ item: (inout SeededRandom, Int) -> String) -> String {
        let items = (0..<random.int(0...4)).map { gap(&random) + item(&random, $0) }
        return items.joined(separator: ",") + (items.isEmpty ? "" : random.pick(["", ","])) + gap(&random)
    }

    private static func value(_ random: inout SeededRandom, depth: Int) -> String {
        let numbers = [
            "0", "7", "12.5", ".5", "5.", "5.e2", "1E-2", "0x0", "0x1F", "0XaBe", "0x00e1", "Infinity", "NaN",
        ]
        let text =
            switch random.int(0...(depth > 0 ? 8 : 4)) {
            case 0: random.pick(["true", "false", "null"])
            case 1, 2: random.pick(["", "", "-", "+"]) + random.pick(numbers)
            case 3, 4: string(&random)
            case 5, 6: "[" + list(&random) { random, _ in value(&random, depth: depth - 1) } + "]"
            default: "{" + members(&random, depth: depth) + "}"
            }
        return gap(&random) + text + gap(&random)
    }

    /// Two documents in three are damaged, and must then be refused or read as Foundation does, at one position.
    @Test(arguments: 0..<8) func randomDocumentsAreReadAsFoundationReadsThem(seed: Int) throws {
        var random = SeededRandom(seed)
        let oracle = JSONDecoder()
        (oracle.allowsJSON5, oracle.assumesTopLevelDictionary) = (true, seed % 2 == 1)
        var (read, refused) = (0, 0)
        for round in 0..<150 {
            let lacksBraces = oracle.assumesTopLevelDictionary && round % 4 != 0
            var bytes = (lacksBraces ? Self.members(&random, depth: 3) : Self.value(&random, depth: 3)).bytes
            if round % 3 != 0, !bytes.isEmpty {
                let place = random.int(0...bytes.count - 1)
                bytes.replaceSubrange(
                    place...place, with: random.pick([[], [random.pick(#"{}[],:'"\/*+-.0xe "#.bytes)]]))
            }
            let (text, data) = (String(decoding: bytes, as: UTF8.self), Data(bytes))
            // Foundation traps on a number that ends with its exponent's sign, misreads what follows a word, and
            // refuses U+0000.
            let faults = #"[0-9.][eE][-+]([^0-9]|$)|(NaN|Infinity)[-+.0-9a-zA-Z]|\\(x00|u0000)"#
            let isBeyondOracle = text.range(of: faults, options: .regularExpression) != nil
            // It also reads on past a number that ends the input, which a space prevents.
            let expected = isBeyondOracle ? nil : try? oracle.decode(Tree.self, from: data + [0x20])
            var errors: Set<String> = []
            for decoder in (oracle.assumesTopLevelDictionary ? braceless : json5).withEachParser {
                let split = decoder.shrunk(chunk: 64, window: random.int(0...40), threads: round % 5 == 0)
                for (decoder, source) in [
                    (decoder, JSONSource.data(data)), (split, .chunks(random.split(bytes, longest: 9))),
                ] {
                    do {
                        let found = try decoder.decode(Tree.self, from: source)
                        #expect(found == expected || isBeyondOracle, "\(text.debugDescription)")
                    } catch {
                        #expect(expected == nil, "\(text.debugDescription): \(error)")
                        // `Tree` swallows the error for a key that is not Unicode, unless its object is streamed.
                        let syntax = error.syntax?.kind == .invalidUnicode ? nil : error.syntax
                        errors.insert(syntax.map { "\($0.kind) \($0.byteOffset) \($0.path)" } ?? "")
                    }
                }
            }
            #expect(errors.count <= 1, "\(errors) in \(text.debugDescription)")
            if expected == nil { refused += 1 } else { read += 1 }
        }
        #expect(read > 30 && refused > 30)
    }

    @Test(arguments: 0..<60) func rawTextIsWrittenAsEqualPlainJSON(seed: Int) throws {
        var random = SeededRandom(seed)
        let text = Self.members(&random, depth: 3)
            .replacingOccurrences(of: "NaN|Infinity(?!_)", with: "1", options: .regularExpression)
        let value = try braceless.decode(JSONValue.self, from: .string(text))
        for decoder in [braceless, braceless.shrunk()] {
            let plain = try Array(StreamEncoder().encode(decoder.decode(RawJSON.self, from: .string(text))))
            #expect(try StreamDecoder().with { $0.syntax = [] }.decode(JSONValue.self, from: Data(plain)) == value)
        }
    }

    @Test func modelsOfBothKindsReadIt() async {
        #expect(await bothFronts(Int.self, "-0xFF", json5).value?.v == -255)
        #expect(await bothFronts(Double.self, "+.5e1", json5).value?.v == 5)
        #expect(await bothFronts([String].self, #"['a"b', "\x41\'"]"#, json5).value?.v == ["a\"b", "A'"])
        #expect(await bothFronts([String].self, #"['\x00', '\u0000']"#, json5).value?.v == ["\0", "\0"])
        #expect(await everyWay(Box<Int>.self, #"{\u0076: 1}"#, json5).value?.v == 1)
        #expect(await everyWay(UInt128.self, "0x" + String(repeating: "f", count: 32), json5).value == .max)
        #expect(await everyWay(Int64.self, "-0x8000000000000000", json5).value == .min)
        for number in ["0x100", "0x20000000000001", "0xFFFFFFFFFFFFFFFFFF", "1.e400", "5.5"] {
            await likeFoundation([Int8].self, "[\(number)]") { $0.allowsJSON5 = true }
            await likeFoundation([Double].self, "[\(number)]") { $0.allowsJSON5 = true }
        }
        let lenient = StreamDecoder.lenient.with { $0.allowsJSON5 = true }
        #expect(await everyWay([Bool].self, "[0x0, 0xE]", lenient).value == [false, true])
        #expect(await everyWay([String].self, "[0x1F, +.5]", lenient).value == ["31", "0.5"])
        let limited = json5.with { $0.limits.maxTokenBytes = 4 }
        #expect(await fromEverySource(Double.self, "-Infinity", limited).failure == .syntax(.tokenTooLarge))
    }

    @Test func numbersAreKeptAsJSONWritesThem() throws {
        let text = "[+1, .5, -5., 5.e2, -0x1F, 0xFFFFFFFFFFFFFFFFF, +Infinity, -NaN, 1.50]"
        let expected = "[1,0.5,-5,5e2,-31,295147905179352825855,Infinity,NaN,1.50]"
        #expect(try json5.decode(JSONValue.self, from: .string(text)).description == expected)
        #expect(try json5.events(from: .string("0x10")).collect() == [.number(16)])
    }

    @Test(arguments: [
        ("{a: 0x}", "invalidNumber 6 a"), ("[1, 0x1G]", "invalidNumber 7 [1]"), ("[1, 01]", "invalidNumber 5 [1]"),
        ("[0, 1.2.3]", "invalidNumber 7 [1]"), (#"{é: '\q'}"#, "invalidEscape 6 é"),
        ("{a-b: 1}", "unexpectedCharacter 2 "),
        ("{1a: 1}", "unexpectedCharacter 1 "), ("['a\n']", "controlCharacter 3 [0]"), ("{ab", "truncated 3 "),
        (#"{a\u002d: 1}"#, "invalidEscape 2 "),
        ("[0x1" + String(repeating: "0", count: 32) + "]", "invalidNumber 1 [0]"),
    ])
    func errorsHaveTheirTruePosition(text: String, expected: String) {
        for way in Way.all(text.bytes, json5) {
            let error = errorOf { try way.decoder.decode(JSONValue.self, from: way.source()) }?.syntax
            #expect(error.map { "\($0.kind) \($0.byteOffset) \($0.path)" } == expected, "\(way.name)")
        }
    }

    @Test func withoutTheSettingTheErrorNamesIt() {
        for text in ["{a: 1}", "['a']"] {
            let error = errorOf { try StreamDecoder().decode(JSONValue.self, from: .string(text)) }?.syntax
            #expect(error?.description.contains("allowsJSON5") == true)
        }
    }

    @Test func streamsReadIt() {
        #expect(streamed("0x1 .5\n+2", json5) { try $0.values(Double.self, from: $1) } == StreamResult([1, 0.5, 2]))
        #expect(
            streamed("{v:0x1}\n{'v':2,} // c\n", json5) { try $0.lines(Box<Int>.self, from: $1) }.records.map(\.v) == [
                1, 2,
            ])
        #expect(
            streamed("[1, 0x2, 0x]", json5) { try $0.elements(Int.self, from: $1) }
                == StreamResult([1, 2], .syntax(.invalidNumber)))
    }

    // MARK: Without braces

    @Test(arguments: [
        "", " ", #""a":1"#, #""a":1,"b":2,"#, #" {"a":1} "#, #""a":1}"#, #"{"a":1"#, ",", #""a""#, #""a":"#, "[1]", "7",
        #""a":1 "b":2"#, #"{}{}"#,
    ])
    func plainJSONMayLackItsBraces(text: String) async {
        let oracle = JSONDecoder()
        oracle.assumesTopLevelDictionary = true
        let found = await fromEverySource(
            [String: Int].self, text, StreamDecoder().with { $0.assumesTopLevelDictionary = true })
        #expect(found.value == (try? oracle.decode([String: Int].self, from: Data(text.utf8))))
    }

    @Test func aRootWithoutBracesIsReadInAnyOrderAndStreamed() async {
        struct Backwards: Decodable, Equatable { let z: Int, b: [Int], a: Located<Int> }
        let text = "// settings\na: 1,\nb: [2, 3],\nz: 456"
        let found = await fromEverySource(Backwards.self, text, braceless).value
        #expect(found?.z == 456 && found?.b == [2, 3] && found?.a.byteOffset == 15)
        #expect(await fromEverySource(Int.self, text, braceless, at: "b[1]").value == 3)
        #expect(
            streamed(text, braceless) { try $0.entries(JSONValue.self, from: $1) }.records.map(\.key) == [
                "a", "b", "z",
            ])
        #expect(
            streamed(text, braceless) { try $0.matches(JSONValue.self, from: $1, at: .root) }.records == [
                ["a": 1, "b": [2, 3], "z": 456]
            ])
        #expect(
            streamed("a: 1}", braceless) { try $0.matches(JSONValue.self, from: $1, at: .root) }
                == StreamResult([], .syntax(.unexpectedCharacter)))
        #expect(streamed("1\n2", braceless) { try $0.lines(Int.self, from: $1) }.records == [1, 2])
    }

    @Test func aRootWithoutBracesHasNoParts() throws {
        let folder = ScratchFolder()
        let file = folder.file("a: 1, b: 2".utf8)
        #expect(try braceless.entries(Int.self, from: .file(file)).remainder == nil)
        #expect((errorOf { try braceless.parts(of: file, count: 2) } as? JSONIOError)?.kind == .badPart)
        #expect(try braceless.decode([Int].self, from: .object([1])) == [1])
    }

    /// The manual lists these among the differences from `JSONDecoder`.
    @Test func numbersThatFoundationRefusesAreRead() throws {
        let decoder = StreamDecoder().with { $0.allowsJSON5 = true }
        #expect(try decoder.decode([Double].self, from: "[0e5]".utf8) == [0])
        #expect(try StreamDecoder().decode([Double].self, from: "[0e5]".utf8) == [0])
        #expect(try decoder.decode([Int128].self, from: "[18446744073709551616.0]".utf8) == [1 << 64])
    }

    @Test func aRawTabAndALineSeparatorAreAsInFoundation() async {
        #expect(
            await likeFoundation([String].self, "['a\tb']") { $0.allowsJSON5 = true }.failure
                == .syntax(.controlCharacter))
        let comment = await fromEverySource(
            [Int].self, "[1, // a\u{2028}2\n]", StreamDecoder().with { $0.allowsJSON5 = true })
        let oracle = JSONDecoder()
        oracle.allowsJSON5 = true
        #expect(comment.outcome == Outcome { try oracle.decode([Int].self, from: Data("[1, // a\u{2028}2\n]".utf8)) })
        #expect(comment.value == [1])
    }
}
