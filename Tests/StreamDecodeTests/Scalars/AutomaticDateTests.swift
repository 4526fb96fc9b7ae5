import Foundation
import StreamDecode
import Testing

@Suite struct AutomaticDateTests {
    let decoder = StreamDecoder().with { $0.dateDecodingStrategy = .automatic }

    @Test(
        arguments: [
            ("2021-03-04T05:06:07Z", 1_614_834_367), ("2021-03-04T05:06:07.25Z", 1_614_834_367.25),
            ("2021-03-04T07:06:07+02:00", 1_614_834_367), ("2021-03-04T00:36:07.5-0430", 1_614_834_367.5),
            ("2021-03-04T05:06:07", 1_614_834_367), ("2021-03-04 05:06:07", 1_614_834_367),
            ("2021/03/04 05:06:07", 1_614_834_367),
            ("20210304T050607Z", 1_614_834_367), ("2021-03-04T05:06Z", 1_614_834_360), ("2021-03-04", 1_614_816_000),
            (#"2021\/03\/04"#, 1_614_816_000), ("2000-02-29", 951_782_400), ("0001-01-01", -62_135_596_800),
        ] as [(String, Double)])
    func text(text: String, seconds: Double) async {
        let found = await everyWay(Box<Date>.self, #"{"v":"\#(text)"}"#, decoder)
        #expect(found.value?.v.timeIntervalSince1970 == seconds && found.repairs.isEmpty)
    }

    @Test(
        arguments: [
            ("1614834367", 1_614_834_367), (#""1614834367""#, 1_614_834_367), ("1614834367250", 1_614_834_367.25),
            ("1e11", 1e8), ("-99999999999", -99_999_999_999),
        ] as [(String, Double)])
    func unixTimeIsARepair(json: String, seconds: Double) async {
        let found = await everyWay(Box<Date>.self, #"{"v":\#(json)}"#, decoder)
        #expect(found.value?.v.timeIntervalSince1970 == seconds && found.repairs == ["unixTime v"])
    }

    @Test(arguments: [
        ("03/04/2021", "ambiguous"), ("2021-02-30", "does not exist"), ("1900-02-29", "does not exist"),
        ("2021-13-01", "does not exist"), ("2021-03-04T25:00:00Z", "does not exist"), ("2021-03/04", "is not ISO"),
        ("", "is not ISO"),
        ("2021-03-04T05:06:07Zx", "is not ISO"),
    ])
    func errorsSayWhy(text: String, reason: String) async {
        #expect(await everyWay([Date].self, "[\"\(text)\"]", decoder).failure == .dataCorrupted("#0"))
        #expect("\(errorOf { try decoder.decode(Date.self, from: .string("\"\(text)\"")) }!)".contains(reason))
    }
}
