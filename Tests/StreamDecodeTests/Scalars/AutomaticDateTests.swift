import Foundation
import StreamDecode
import Testing

@Suite struct AutomaticDateTests {
    let decoder = StreamDecoder().with { $0.dateDecodingStrategy = .automatic }

    private func expect(
        _ json: String, is seconds: Double, repairs: [String] = [], _ decoder: StreamDecoder? = nil,
        sourceLocation: SourceLocation = #_sourceLocation
    ) async {
        let found = await bothFronts(Date.self, json, decoder ?? self.decoder, sourceLocation: sourceLocation)
        #expect(found.value?.v.timeIntervalSince1970 == seconds, "\(json)", sourceLocation: sourceLocation)
        #expect(found.repairs == repairs, "\(json)", sourceLocation: sourceLocation)
    }

    @Test(
        arguments: [
            ("2021-03-04T05:06:07Z", 1_614_834_367), ("2021-03-04T05:06:07.25Z", 1_614_834_367.25),
            ("2021-03-04T07:06:07+02:00", 1_614_834_367), ("2021-03-04T00:36:07.5-0430", 1_614_834_367.5),
            ("2021-03-04T05:06:07", 1_614_834_367), ("2021-03-04 05:06:07", 1_614_834_367),
            ("2021/03/04 05:06:07", 1_614_834_367), ("20210304T050607Z", 1_614_834_367),
            ("2021-03-04T05:06Z", 1_614_834_360), ("2021-03-04", 1_614_816_000), (#"2021\/03\/04"#, 1_614_816_000),
            ("2000-02-29", 951_782_400), ("0001-01-01", -62_135_596_800),
            ("20240315", 1_710_460_800), ("20240315093000", 1_710_495_000), ("20240315T093000Z", 1_710_495_000),
            ("99991231", 253_402_214_400), ("20240315093000.25", 1_710_495_000.25), ("2019", 1_546_300_800),
            ("2021-03", 1_614_556_800),
            ("2021-063", 1_614_816_000), ("2021-W09-4", 1_614_816_000), ("2020-W53-7", 1_609_632_000),
            ("2021-03-04T05Z", 1_614_834_000), ("2021-03-04T23:00:00+23:00", 1_614_816_000),
            ("+1931-05-04T00:00:00Z", -1_220_140_800), ("-000001-12-31T00:00:00Z", -62_167_305_600),
            (#"\/Date(1710495000000)\/"#, 1_710_495_000), (#"\/Date(1710495000000+0100)\/"#, 1_710_495_000),
            ("/Date(-1500)/", -1.5), ("2024-03-15 09:30:00 UTC", 1_710_495_000),
            ("Fri, 15 Mar 2024 09:30:00 GMT", 1_710_495_000), ("Fri Mar 15 09:30:00 +0000 2024", 1_710_495_000),
            ("Sunday, 06-Nov-94 08:49:37 GMT", 784_111_777), ("Sun Nov  6 08:49:37 1994", 784_111_777),
            ("14 Mar 2021", 1_615_680_000), ("March 14, 2021", 1_615_680_000), ("14.03.2021", 1_615_680_000),
            ("Sept. 3rd, 2021 at 12:05 AM", 1_630_627_500),
        ] as [(String, Double)])
    func text(text: String, seconds: Double) async {
        await expect("\"\(text)\"", is: seconds)
    }

    @Test(
        arguments: [
            ("1614834367", 1_614_834_367), (#""1614834367""#, 1_614_834_367), ("1614834367250", 1_614_834_367.25),
            ("1e11", 1e8), ("-99999999999", -99_999_999_999), ("0", 0), (#""86400000""#, 86_400_000),
            ("99991231", 99_991_231), ("2021063", 2_021_063), ("202403150000", 202_403_150),
            ("1710495000000000", 1_710_495_000), (#""1710495000250000000""#, 1_710_495_000.25),
            ("1710495000000000000", 1_710_495_000), ("253402300799000", 253_402_300_799),
        ] as [(String, Double)])
    func unixTimeIsARepair(json: String, seconds: Double) async {
        await expect(json, is: seconds, repairs: ["unixTime v"])
    }

    @Test func aNumberMayBeACompactDate() async {
        await expect("20240315", is: 1_710_460_800, repairs: ["converted v"])
        await expect("20240315.0", is: 1_710_460_800, repairs: ["converted v"])
        await expect("20240315093000", is: 1_710_495_000, repairs: ["converted v"])
        await expect("19000101", is: -2_208_988_800, repairs: ["converted v"])
        await expect("21010101", is: 21_010_101, repairs: ["unixTime v"])
    }

    @Test func anOrderDecidesBetweenDayAndMonth() async {
        let dayFirst = decoder.with { $0.dateDecodingStrategy = .automatic(order: .dayFirst) }
        let monthFirst = decoder.with { $0.dateDecodingStrategy = .automatic(order: .monthFirst) }
        await expect(#""14/03/2021""#, is: 1_615_680_000, dayFirst)
        await expect(#""3/14/2021""#, is: 1_615_680_000, monthFirst)
        await expect(#""03.04.2021""#, is: 1_614_816_000, monthFirst)
        await expect(#""2021-03-04""#, is: 1_614_816_000, dayFirst)
        #expect(await bothFronts(Date.self, #""3/14/2021""#, dayFirst).failure == .dataCorrupted("v"))
    }

    @Test(arguments: [
        (#""03/04/2021""#, "automatic(order:"), (#""14/03/2021""#, "automatic(order:"),
        (#""3/14/2021""#, "automatic(order:"), (#""14.03.21""#, "no century"),
        (#""Fri Mar 15 09:30:00 CST 2024""#, "time zones"), (#""Sat, 15 Mar 2024 09:30:00 GMT""#, "of the week"),
        (#""2021-02-30""#, "does not exist"), (#""1900-02-29""#, "does not exist"),
        (#""2021-13-01""#, "does not exist"), (#""2021-03-04T25:00:00Z""#, "does not exist"),
        (#""2021-366""#, "does not exist"), (#""2021-W53-1""#, "does not exist"), (#""20240230""#, "does not exist"),
        ("20241301", "does not exist"), (#""00000000""#, "does not exist"),
        (#""2021-03-04T05:06:07+24:00""#, "does not exist"), (#""2021-03/04""#, "is not ISO"), (#""""#, "is not ISO"),
        (#""2021-03-04T05:06:07Zx""#, "is not ISO"), (#""2021-03-04T05:06.5Z""#, "is not ISO"),
        (#""2021-03-04-05""#, "is not ISO"), (#""2011/12""#, "is not ISO"), (#""15032024""#, "is not ISO"),
        ("2019", "could be a year"),
        ("1e300", "9999"), ("-1e300", "9999"), ("1e999", "9999"), ("638460918000000000", "9999"),
        ("253402300800000", "9999"), ("4300000000000000", "9999"), (#""/Date(253402300800000)/""#, "9999"),
        (#""+010000-01-01T00:00:00Z""#, "9999"),
    ])
    func errorsSayWhy(json: String, reason: String) async throws {
        #expect(await bothFronts(Date.self, json, decoder).failure == .dataCorrupted("v"))
        #expect("\(errorOf { try decoder.decode(Date.self, from: .string(json)) }!)".contains(reason))
        let repairs = try repairs(decoding: Box<Date>.self, #"{"v":\#(json)}"#, .lenient)
        #expect(repairs.map(\.kind) == [.defaulted] && repairs[0].reason?.contains(reason) == true)
    }

    /// Foundation's formatter writes the text, so nothing here shares the reader's arithmetic.
    @Test func randomInstantsReadBackFromEachSpelling() throws {
        let (day, minute, second, millisecond) = (86_400_000, 60_000, 1000, 1)
        let formats: [(format: String, unit: Int, order: DateStrategy.Order?)] = [
            ("yyyy-MM-dd'T'HH:mm:ss.SSSXXX", millisecond, nil), ("yyyyMMdd'T'HHmmss,SSSxx", millisecond, nil),
            ("'+'yyyy-MM-dd'T'HH:mm:ssxxx", second, nil), ("yyyy-MM-dd'T'HH'Z'", 60 * minute, nil),
            ("yyyy-MM-dd HH:mm:ss 'UTC'", second, nil), ("yyyy/M/d H:mm", minute, nil), ("yyyy.MM.dd", day, nil),
            ("yyyy-MM-dd HH:mm:ss.SSS xx 'CET'", millisecond, nil), ("yyyyMMdd", day, nil),
            ("yyyy-MM-dd'T'HH:mm:ssxxx'[Europe/Paris]'", second, nil), ("yyyyMMddHHmmss", second, nil),
            ("yyyy-DDD", day, nil), ("yyyyDDD'T'HHmmX", minute, nil),
            ("EEE, dd MMM yyyy HH:mm:ss 'GMT'", second, nil),
            ("EEE, d MMM yyyy HH:mm:ss xx", second, nil), ("EEEE, dd-MMM-yy HH:mm:ss 'GMT'", second, nil),
            ("EEE MMM dd HH:mm:ss xx yyyy", second, nil), ("EEE MMM d HH:mm:ss yyyy", second, nil),
            ("EEE MMM dd yyyy HH:mm:ss 'GMT'xx '(Some Time)'", second, nil), ("dd/MMM/yyyy:HH:mm:ss xx", second, nil),
            ("MMM d, yyyy, h:mm:ss\u{202F}a", second, nil), ("EEEE, MMMM d, yyyy", day, nil), ("d MMMM yyyy", day, nil),
            ("dd.MM.yyyy HH:mm", minute, nil), ("dd/MM/yyyy", day, .dayFirst), ("d-M-yyyy HH:mm:ss", second, .dayFirst),
            ("M/d/yyyy h:mm:ss a", second, .monthFirst),
        ]
        var random = SeededRandom(14)
        let formatter = DateFormatter()
        formatter.locale = Locale(identifier: "en_US_POSIX")
        for (format, unit, order) in formats {
            let decoder = decoder.with { $0.dateDecodingStrategy = order.map(DateStrategy.automatic) ?? .automatic }
            formatter.dateFormat = format
            let hasZone = format.lowercased().contains("x")
            formatter.timeZone = TimeZone(secondsFromGMT: hasZone ? random.int(-48...56) * 900 : 0)
            for _ in 0..<100 {
                // From 1906 to 2096, in eighths of a second, which a `Double` holds exactly.
                let milliseconds = random.int(-16_000_000_000...32_000_000_000) * 125 / unit * unit
                let date = Date(timeIntervalSince1970: Double(milliseconds) / 1000)
                let text = formatter.string(from: date)
                #expect(try decoder.decode(Date.self, from: .string("\"\(text)\"")) == date, "\(text)")
            }
        }
        for separator in ["-", ""] {
            for _ in 0..<200 {
                let date = Date(timeIntervalSince1970: Double(random.int(-20_000...40_000) * 86_400))
                let parts = Calendar(identifier: .iso8601).dateComponents(in: .gmt, from: date)
                let week = String(format: "W%02d", parts.weekOfYear!)
                let text = "\(parts.yearForWeekOfYear!)\(separator)\(week)\(separator)\((parts.weekday! + 5) % 7 + 1)"
                #expect(try decoder.decode(Date.self, from: .string("\"\(text)\"")) == date, "\(text)")
            }
        }
        for _ in 0..<300 {
            let milliseconds = random.int(1_000_000_000_000...4_200_000_000_000)
            let spellings = [
                "\(milliseconds)", "\(milliseconds)000", "\(milliseconds)000000", "\"\(milliseconds)000\"",
                "\(milliseconds)e-3", "\"/Date(\(milliseconds)-0500)/\"",
            ]
            for json in spellings {
                let found = try decoder.decode(Date.self, from: .string(json))
                #expect(found == Date(timeIntervalSince1970: Double(milliseconds) / 1000), "\(json)")
            }
        }
    }

    @Test func twelveDigitsThatSpellATimeAreAmbiguous() throws {
        let decoder = StreamDecoder().with { $0.dateDecodingStrategy = .automatic }
        let error = try #require(errorOf { try decoder.decode(Date.self, from: .string(#""202103040506""#)) })
        #expect(JSONDiagnostic(error).description.contains("a date and time, or milliseconds of Unix time in 1976"))
        for (json, seconds) in [
            ("202103040506", 202_103_040.506), (#""202113040506""#, 202_113_040.506), (#""946612250000""#, 946_612_250),
        ] {
            #expect(try decoder.decode(Date.self, from: .string(json)) == Date(timeIntervalSince1970: seconds))
        }
    }

    @Test func theTimestampsOfFirestoreAndProtobufAreConversions() async {
        let (decoder, instant) = (StreamDecoder.allowing(.coerceTypes), Date(timeIntervalSince1970: 1_710_495_000.5))
        for json in [
            #"{"_seconds":1710495000,"_nanoseconds":500000000}"#, #"{"seconds":"1710495000","nanos":500000000}"#,
            #"{"nanoseconds":500000000,"seconds":1710495000}"#,
        ] {
            let found = await bothFronts(Date.self, json, decoder)
            #expect(found.value?.v == instant)
            #expect(found.repairs == ["converted v"])
            #expect(await everyWay(Date.self, json).failure == .typeMismatch(""))
        }
        #expect(await bothFronts(Date?.self, #"{"seconds":1710495000}"#, decoder).value?.v == instant - 0.5)
        for json in [
            #"{"nanos":5}"#, #"{"seconds":1,"minutes":2}"#, #"{"seconds":1,"nanos":-1}"#, #"{"seconds":1e15}"#,
        ] {
            #expect(await bothFronts(Date.self, json, decoder).failure == .typeMismatch("v"))
        }
    }
}
