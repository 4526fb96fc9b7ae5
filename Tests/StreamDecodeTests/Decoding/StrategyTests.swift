import Foundation
import StreamDecode
import Testing

@Suite struct StrategyTests {
    @Test(arguments: ["1.5e9", "-1", #""2021-03-04T05:06:07Z""#, "null", "true"])
    func numericDates(json: String) async {
        for strategy in [JSONDecoder.DateDecodingStrategy.deferredToDate, .secondsSince1970, .millisecondsSince1970] {
            await likeFoundation(Box<Date>.self, #"{"v":\#(json)}"#) { $0.dateDecodingStrategy = strategy }
        }
    }

    @Test func iso8601DatesEqualFoundationsBitForBit() throws {
        var random = SeededRandom(8601)
        let oracle = JSONDecoder()
        oracle.dateDecodingStrategy = .iso8601
        let decoder = StreamDecoder().with { $0.dateDecodingStrategy = .iso8601 }
        var accepted = 0
        for _ in 0..<3000 {
            let fields = [
                random.int(1400...2400), random.int(0...13), random.int(0...32), random.int(0...24), random.int(0...60),
                random.int(0...60),
            ]
            let text =
                String(format: "%04ld-%02ld-%02ldT%02ld:%02ld:%02ld", arguments: fields)
                + random.pick(["", "", ".5", ".\(random.int(100...999))", ".00\(random.int(0...9))", ".123456"])
                + random.pick(["Z", "Z", "+01:30", "-08:00", "+0100", "+18:30", "z", "", " +0100"])
            let data = Data("\"\(text)\"".utf8)
            let expected = Outcome { try oracle.decode(Date.self, from: data) }
            #expect(Outcome { try decoder.decode(Date.self, from: data) } == expected, "\(text)")
            if expected.value != nil { accepted += 1 }
        }
        #expect(accepted > 1000)
    }

    @Test func aBadISO8601DateHasItsWholePath() async {
        let decoder = StreamDecoder().with { $0.dateDecodingStrategy = .iso8601 }
        #expect(await everyWay(Box<Date>.self, #"{"v":"soon"}"#, decoder).failure == .dataCorrupted("v"))
        #expect(await everyWay(Box<Date>.self, #"{"v":1}"#, decoder).failure == .typeMismatch("v"))
    }

    #if FULL_FOUNDATION
    @Test func formattedAndCustomDates() async {
        let formatter = DateFormatter()
        (formatter.dateFormat, formatter.timeZone) = ("dd.MM.yyyy", TimeZone(secondsFromGMT: 0))
        let decoder = StreamDecoder().with { $0.dateDecodingStrategy = .formatted(formatter) }
        #expect(
            await everyWay([Date].self, #"["02.01.2001"]"#, decoder).value == [
                Date(timeIntervalSinceReferenceDate: 86_400)
            ])
        #expect(await everyWay([Date].self, #"["x"]"#, decoder).failure == .dataCorrupted("#0"))
        await likeFoundation([Date].self, #"["02.01.2001"]"#) { $0.dateDecodingStrategy = .formatted(formatter) }
        await likeFoundation([Date].self, #"[{"v":5},{"v":""}]"#) {
            $0.dateDecodingStrategy = .custom { Date(timeIntervalSince1970: try Box<Double>(from: $0).v) }
        }
    }
    #endif

    @Test(arguments: [#""aGk=""#, #""a\/\/+""#, #""!""#, "[104,105]", "[256]", #""""#])
    func data(json: String) async {
        let strategies: [JSONDecoder.DataDecodingStrategy] = [
            .base64, .deferredToData, .custom { Data(try String(from: $0).utf8) },
        ]
        for strategy in strategies {
            await likeFoundation(Box<Data>.self, #"{"v":\#(json)}"#) { $0.dataDecodingStrategy = strategy }
        }
    }

    @Test func nonConformingFloats() async {
        let strategy = JSONDecoder.NonConformingFloatDecodingStrategy.convertFromString(
            positiveInfinity: "+", negativeInfinity: "-", nan: "?")
        let found = await likeFoundation([Float].self, #"["+","-",1]"#) {
            $0.nonConformingFloatDecodingStrategy = strategy
        }
        #expect(found == .value([.infinity, -.infinity, 1]))
        await likeFoundation([Double].self, #"["other"]"#) { $0.nonConformingFloatDecodingStrategy = strategy }
        await likeFoundation([Decimal].self, #"["?"]"#) { $0.nonConformingFloatDecodingStrategy = strategy }
        #expect(
            try! StreamDecoder().with { $0.nonConformingFloatDecodingStrategy = strategy }.decode(
                Double.self, from: .string(#""?""#)
            ).isNaN)
    }
}
