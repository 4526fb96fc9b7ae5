import Foundation
import StreamDecode
import Testing

@Suite struct NumberTests {
    private func decode<Value: Decodable>(_ type: Value.Type, _ text: String) -> Value? {
        try? StreamDecoder().decode(type, from: .string(text))
    }

    @Test func integersAreJudgedFromTheirDigits() async {
        #expect(
            await likeFoundation([Int].self, "[1.0,1e3,-0,9007199254740993.0,120e-1,0.5e1,0e999]")
                == .value([1, 1000, 0, 9_007_199_254_740_993, 12, 5, 0]))
        #expect(await everyWay(Int.self, "9223372036854775807.0").value == .max)
        for text in [
            "0.99999999999999999999", "1.5", "1e-1", "5e99999", "1e999999999999999999999", "1e-999999999999999999999",
        ] {
            #expect(await everyWay(Box<Int>.self, #"{"v":\#(text)}"#).failure == .dataCorrupted("v"))
        }
    }

    @Test func theEdgesOfEveryIntegerType() {
        func check<Value: FixedWidthInteger & Decodable>(_ type: Value.Type) {
            // No type's largest magnitude ends in 9, so the next one differs in the last digit alone.
            func beyond(_ value: Value) -> String {
                let text = String(value)
                return value == 0 ? "-1" : text.dropLast() + String(Int(text.suffix(1))! + 1)
            }
            for edge in [Value.min, .max] {
                #expect(decode(type, "\(edge)") == edge && decode(type, "\(edge).000") == edge)
                #expect(decode(Box<Value>.self, #"{"v":\#(edge)}"#)?.v == edge)
                #expect(decode(type, beyond(edge)) == nil, "\(type) \(beyond(edge))")
            }
        }
        check(Int.self)
        check(Int8.self)
        check(Int16.self)
        check(Int32.self)
        check(Int64.self)
        check(Int128.self)
        check(UInt.self)
        check(UInt8.self)
        check(UInt16.self)
        check(UInt32.self)
        check(UInt64.self)
        check(UInt128.self)
    }

    @Test func everyContainerHas128BitIntegers() async {
        enum Steps: Script {
            static func run(_ decoder: any Decoder, log: inout [String]) throws {
                let keyed = try decoder.container(keyedBy: DynamicKey.self)
                var unkeyed = try keyed.nestedUnkeyedContainer(forKey: "l")
                let single = try keyed.superDecoder(forKey: "n").singleValueContainer()
                log.append(
                    "\(try keyed.decode(Int128.self, forKey: "n") + unkeyed.decode(Int128.self) + single.decode(Int128.self))"
                )
                log.append(
                    "\(try keyed.decode(UInt128.self, forKey: "n") + unkeyed.decode(UInt128.self) + single.decode(UInt128.self))"
                )
            }
        }
        #expect(await likeFoundation(Scripted<Steps>.self, #"{"n":1,"l":[2,3]}"#).value?.log == ["4", "5"])
    }

    @Test(arguments: [
        "1e999", "-1e999", "5e99999", "1e-999", "0e999", "4.9e-324", "1e39", "1e-46", "1.7976931348623157e308",
        "9999999999999999999e27",
    ])
    func theEdgesOfFloatingPoint(text: String) async {
        await likeFoundation(Double.self, text)
        await likeFoundation(Float.self, text)
    }

    @Test(arguments: [
        "0.1", "123456789012345678901234567890.12345678", "-1.10e-5", "1E+3", "0", "1e127", "1e200", "5e99999",
    ])
    func decimalsComeFromTheDigits(text: String) async {
        await likeFoundation(Decimal.self, text)
    }

    @Test func doublesAndFloatsAreNearestBitForBit() throws {
        var random = SeededRandom(754)
        var texts = [
            "-0", "-0.0", "9007199254740993", "16777217", "1.00000005960464477539", "9223372036854775807e-27", "0.5",
        ]
        for _ in 0..<20_000 {
            let digits = String(random.next() >> random.int(0...60) | 1)
            let point = random.int(1...digits.count)
            let mantissa = point == digits.count ? digits : digits.prefix(point) + "." + digits.dropFirst(point)
            texts.append(random.pick(["", "-"]) + mantissa + random.pick(["", "", "e\(random.int(-30...17))"]))
            // Exactly between two neighbours, where only a single rounding gets it right.
            let bits = random.pick([25, 54])
            let tie = random.next() >> (64 - bits) | 1 << (bits - 1) | 1
            texts.append("\(tie * 125)e-3")
        }
        let json = JSONSource.string("[" + texts.joined(separator: ",") + "]")
        let (doubles, floats) = (
            try StreamDecoder().decode([Double].self, from: json), try StreamDecoder().decode([Float].self, from: json)
        )
        let wrong = texts.indices.filter {
            doubles[$0].bitPattern != strtod(texts[$0], nil).bitPattern
                || floats[$0].bitPattern != strtof(texts[$0], nil).bitPattern
        }
        #expect(wrong.prefix(5).map { texts[$0] } == [])
    }

    @Test func aMillionDigits() {
        let zeros = String(repeating: "0", count: 1_000_000)
        #expect(decode(Int.self, "1\(zeros)e-1000000") == 1)
        #expect(decode(Double.self, "0.\(zeros)25e1000000") == 0.25)
        #expect(
            decode(Int.self, "1\(zeros)") == nil && decode(Double.self, "1\(zeros)") == nil
                && decode(Decimal.self, "1\(zeros)") == nil)
        #expect(decode(Decimal.self, "1\(zeros.prefix(65_536))") == nil)
    }
}
