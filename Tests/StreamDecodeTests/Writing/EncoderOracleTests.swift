import Foundation
import StreamDecode
import Testing

/// The text, or the error with its path.
func written(_ encode: () throws -> Data) -> String {
    do { return String(decoding: try encode(), as: UTF8.self) } catch EncodingError.invalidValue(_, let context) {
        return "invalid at \(context.codingPath.spelled)"
    } catch { return "\(error)" }
}

extension StreamEncoder {
    init(like other: JSONEncoder) {
        self.init()
        (outputFormatting, userInfo) = (other.outputFormatting, other.userInfo)
        (dateEncodingStrategy, dataEncodingStrategy) = (other.dateEncodingStrategy, other.dataEncodingStrategy)
        keyEncodingStrategy = other.keyEncodingStrategy
        nonConformingFloatEncodingStrategy = other.nonConformingFloatEncodingStrategy
    }

    init(_ formatting: JSONEncoder.OutputFormatting) {
        self.init()
        outputFormatting = formatting
    }

    func text(_ value: some Encodable) -> String { written { try encode(value) } }
}

@Suite struct EncoderOracleTests {
    private func settings(_ random: inout SeededRandom) -> JSONEncoder {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [
            .sortedKeys, random.pick([[], .prettyPrinted]), random.pick([[], .withoutEscapingSlashes]),
        ]
        encoder.dateEncodingStrategy = random.pick([
            .deferredToDate, .secondsSince1970, .millisecondsSince1970, .iso8601, .automatic, .custom { _, _ in },
            .custom { try [$0.timeIntervalSince1970].encode(to: $1) },
        ])
        encoder.dataEncodingStrategy = random.pick([.base64, .deferredToData, .custom { try $0.count.encode(to: $1) }])
        encoder.nonConformingFloatEncodingStrategy = random.pick([
            .throw, .convertToString(positiveInfinity: "+", negativeInfinity: "-", nan: "?"),
        ])
        encoder.keyEncodingStrategy = random.pick([
            .useDefaultKeys, .useDefaultKeys, .convertToSnakeCase, .custom { DynamicKey("_" + $0.last!.stringValue) },
        ])
        return encoder
    }

    @Test func randomModelsGiveFoundationsBytesOrItsError() {
        var errors = 0
        for seed in 0..<2500 {
            var maker = ModelMaker(seed: seed)
            let (value, reference) = (maker.value(), settings(&maker.random))
            let expected = written { try reference.encode(value) }
            let found = StreamEncoder(like: reference).text(value)
            #expect(found.utf8.elementsEqual(expected.utf8), "seed \(seed): \(found) for \(expected)")
            if expected.hasPrefix("invalid") { errors += 1 }
        }
        #expect(20..<500 ~= errors)
    }

    @Test func withoutSortingTheValuesAreTheSame() throws {
        for seed in 0..<600 {
            var maker = ModelMaker(seed: seed * 2 + 1)
            let (value, reference) = ([AnyModel(maker.value())], settings(&maker.random))
            reference.outputFormatting.remove(.sortedKeys)
            let (found, expected) = (try StreamEncoder(like: reference).encode(value), try reference.encode(value))
            #expect(found.count == expected.count, "seed \(seed)")
            #expect(
                try StreamDecoder().decode(JSONValue.self, from: found)
                    == StreamDecoder().decode(JSONValue.self, from: expected))
        }
    }

    @Test func numbersHaveFoundationsDigits() throws {
        var random = SeededRandom(17)
        let doubles = (0..<60_000).map { _ in random.double() }
        let floats = doubles.map(Float.init).filter(\.isFinite)
        let integers =
            (0..<64).flatMap { [UInt64(1) << $0, (1 << $0) - 1] }
            + (0..<20).flatMap { power -> [UInt64] in
                let ten = (0..<power).reduce(UInt64(1)) { product, _ in product * 10 }
                return [ten - 1, ten, ten + 1]
            }
        for numbers in [doubles, floats, integers] as [any Encodable] {
            let (found, expected) = (StreamEncoder().text(numbers), written { try JSONEncoder().encode(numbers) })
            #expect(
                zip(found.utf8.split(separator: 0x2C), expected.utf8.split(separator: 0x2C)).first {
                    !$0.elementsEqual($1)
                }.map { String($0.1) } == nil)
            #expect(found.utf8.count == expected.utf8.count)
        }
    }

    @Test func aByteToEscapeIsFoundAtEveryPlace() throws {
        let texts = [0, 1, 3, 4, 7, 8, 15, 16, 17, 33, 4095, 4096, 8200].flatMap { length in
            (max(length - 34, 0)...length).flatMap { place in
                ["", "\"", "\0", "é"].map {
                    String(repeating: "x", count: place) + $0 + String(repeating: "y", count: length - place)
                }
            }
        }
        let reference = JSONEncoder()
        reference.outputFormatting = .sortedKeys
        let model = texts.map { RandomModel(steps: [.keyed(encoder: 0), .member(0, $0, $0)]) }
        #expect(try StreamEncoder().encode(model) == reference.encode(model))
    }

    @Test func datesAndKeysAreSpelledAsFoundationSpellsThem() throws {
        var random = SeededRandom(8601)
        let reference = JSONEncoder()
        (reference.dateEncodingStrategy, reference.keyEncodingStrategy) = (.iso8601, .convertToSnakeCase)
        for _ in 0..<3000 {
            let seconds = Double(random.int(-70_000_000_000...260_000_000_000) / random.pick([1, 100, 1_000_000]))
            let date = Date(timeIntervalSinceReferenceDate: seconds + random.pick([0, 0.5, 0.9989, 0.9996, 0.9999999]))
            let key = (0..<random.int(0...8)).map { _ in
                random.pick(["a", "b", "U", "R", "_", "1", "É", "ß", "ǅ", "E\u{301}", "ª", "名"])
            }.joined()
            let model = RandomModel(steps: [.keyed(encoder: 0), .member(0, key, date)])
            #expect(StreamEncoder(like: reference).text(model) == written { try reference.encode(model) }, "\(key)")
        }
    }

    @Test(arguments: [5, 127, 128, 129, 400]) func aKeyIsWrittenOnceInAnObjectOfAnySize(count: Int) {
        for repeated in [0, count / 2, count - 1] {
            let members = (0..<count).map { RandomModel.Step.member(0, "key\($0)", $0) }
            let model = RandomModel(steps: [.keyed(encoder: 0)] + members + [.member(0, "key\(repeated)", -1)])
            let expected = (0..<count).map { "\"key\($0)\":\($0 == repeated ? -1 : $0)" }.joined(separator: ",")
            #expect(StreamEncoder().text(model) == "{\(expected)}")
        }
    }

    @Test func settingsReachTheModel() throws {
        struct Scaled: EncodableWithConfiguration, EncodingConfigurationProviding {
            static let encodingConfiguration = 5
            func encode(to encoder: any Encoder, configuration: Int) throws {
                if configuration > 0 {
                    try [configuration, encoder.userInfo[.init(rawValue: "n")!] as? Int].encode(to: encoder)
                }
            }
        }
        var encoder = StreamEncoder()
        encoder.userInfo[.init(rawValue: "n")!] = 1
        #expect(written { try encoder.encode(Scaled(), configuration: 2) } == "[2,1]")
        #expect(written { try encoder.encode([Scaled()], configuration: 3) } == "[[3,1]]")
        #expect(written { try encoder.encode(Scaled(), configuration: Scaled.self) } == "[5,1]")
        #expect(written { try encoder.encode(Scaled(), configuration: 0) } == "invalid at ")
        encoder.keyEncodingStrategy = .custom { DynamicKey($0.spelled) }
        #expect(encoder.text([Box(v: Box(v: 1))]) == #"[{"Index 0#0\/v":{"Index 0#0\/v\/v":1}}]"#)
    }

    @Test func whatCanBeReadCanBeWritten() async {
        let texts = await onStack(kilobytes: 8192) {
            [512, 513].map { depth in
                StreamEncoder().text((0..<depth).reduce(JSONValue.null) { inner, _ in .array([inner]) })
            }
        }
        #expect(texts[0] == String(repeating: "[", count: 512) + "null" + String(repeating: "]", count: 512))
        #expect(texts[1].hasPrefix("invalid at Index 0#0/"))
    }
}

struct AnyModel: Encodable {
    let encode: (any Encoder) throws -> Void

    init(_ encode: @escaping (any Encoder) throws -> Void) { self.encode = encode }

    init(_ value: any Encodable) {
        self.init {
            var container = $0.singleValueContainer()
            try container.encode(value)
        }
    }

    func encode(to encoder: any Encoder) throws { try encode(encoder) }
}
