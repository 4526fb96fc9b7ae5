import Foundation
import StreamDecode
import Testing

@Suite struct FoundationValueTests {
    private func expectLikeFoundation<Value: Decodable & Equatable>(
        _ type: Value.Type, _ json: String, as describe: (Value) -> String
    ) {
        let data = Data(json.utf8)
        let expected = (try? JSONDecoder().decode(type, from: data)).map(describe)
        for decoder in StreamDecoder().withEachParser {
            #expect((try? decoder.decode(type, from: data)).map(describe) == expected, "\(json)")
        }
    }

    @Test func uuidsWithAndWithoutAWrongCharacter() async {
        var random = SeededRandom(1)
        for _ in 0..<1500 {
            var text: [Character] = (0..<36).map {
                [8, 13, 18, 23].contains($0) ? "-" : random.pick(Array("0123456789abcdefABCDEF"))
            }
            if random.int(0...1) == 0 { text[random.int(0...35)] = random.pick(Array("-/:@G`g +xé")) }
            expectLikeFoundation(UUID.self, "\"\(String(text))\"", as: \.uuidString)
        }
        for json in [#""\u0030123e4567-e89b-12d3-a456-42661417400""#, #""""#, "5", "null", "{}"] {
            await likeFoundation(Box<UUID>.self, #"{"v":\#(json)}"#)
        }
    }

    @Test func decimalsHaveTheSameDigitsAndExponent() {
        var random = SeededRandom(2)
        for _ in 0..<3000 {
            func digits(_ lengths: ClosedRange<Int>) -> String {
                String((0..<random.int(lengths)).map { _ in random.pick(Array("0001234567899")) })
            }
            let whole = random.int(0...2) == 0 ? "0" : "\(random.int(1...9))" + digits(0...20)
            let fraction = random.int(0...2) == 0 ? "" : "." + digits(1...12)
            let exponent = random.int(0...2) == 0 ? "e\(random.int(-30...30))" : ""
            expectLikeFoundation(Decimal.self, random.pick(["", "-"]) + whole + fraction + exponent) {
                "\($0) \($0.isZero ? 0 : $0.exponent)"
            }
        }
    }

    @Test func textFullOfEscapes() {
        var random = SeededRandom(3)
        let pieces = [
            #"\n"#, #"\\"#, #"\""#, #"\/"#, #"\b"#, #"\u0000"#, #"\u007F"#, #"\u0080"#, #"\u07fF"#, #"\u0800"#,
            #"\uFFFF"#, #"\uAbCd"#, #"\ud800\uDC00"#, #"\uDBFF\udfff"#, "a", "u0041", "é", "한", "ก", "😀",
            "fifteen letters",
        ]
        for _ in 0..<1500 {
            var parts = (0..<random.pick([1, 3, 10, 40, 400])).map { _ in random.pick(pieces) }
            if random.int(0...9) == 0 { parts.append(random.pick([#"\ud800"#, #"\udc00"#])) }
            expectLikeFoundation(String.self, "\"\(parts.joined())\"") { "\(Array($0.utf8))" }
        }
    }
}
