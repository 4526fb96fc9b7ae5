extension Generator.Kind {
    var record: Generator.Record {
        switch self {
        case .airports: { $0.airport() }
        case .provinces: { $0.region(level: 0) }
        }
    }
}

extension Generator {
    private static let syllables: [String] = [
        "an", "bel", "cor", "dun", "é", "fal", "gra", "ho", "lin", "mar", "sa", "tor",
    ]
    private static let airportKinds: [String] = ["Airport", "International Airport", "Regional Airport", "Field"]
    private static let zones: [String] = ["America/Chicago", "Europe/Paris", "Asia/Shanghai", "Pacific/Port_Moresby"]
    private static let characters: [String] = ["东", "西", "南", "北", "安", "宁", "山", "河", "江", "阳", "平", "新"]

    mutating func placeName() -> String {
        (0..<number(2...4)).reduce(code(letters: 1)) { name, _ in name + pick(Self.syllables) }
    }

    /// About 200 bytes, in the shape of `Airport`.
    /// - Parameter quote: What stands around the elevation.
    mutating func airport(quote: String = "") {
        add(#"{"icao":"\#(code(letters: 4))","iata":"\#(code(letters: 3))","#)
        add(#""name":"\#(placeName()) \#(pick(Self.airportKinds))","#)
        add(#""city":\#(number(0...9) == 0 ? "null" : "\"\(placeName())\""),"region":"\#(placeName())","#)
        add(#""country":"\#(code(letters: 2))","elevation":\#(quote)\#(number(-100...9000))\#(quote),"#)
        add(#""lat":\#(degrees(upTo: 90)),"lon":\#(degrees(upTo: 180)),"tz":"\#(pick(Self.zones))"}"#)
    }

    /// In the shape of `Province`, `City` or `District`.
    mutating func region(level: Int) {
        let name = pick(Self.characters) + pick(Self.characters) + ["省", "市", "区"][level]
        add(#"{"code":"\#(number(100_000...999_999))","name":"\#(name)","#)
        add(#""center":[\#(degrees(upTo: 180)),\#(degrees(upTo: 90))]"#)
        guard level < 2 else { return add("}") }
        add(level == 0 ? #","cities":["# : #","districts":["#)
        for position in 0..<number(5...15) {
            if position > 0 { add(",") }
            region(level: level + 1)
        }
        add("]}")
    }

    mutating func order() {
        add(
            #"{"order_id":\#(count),"customer_name":"\#(placeName()) \#(placeName())","shipping_city":"\#(placeName())","#
        )
        add(#""total_price":\#(price()),"is_paid":\#(number(0...1) == 1),"#)
        add(#""item_count":\#(number(1...20))}"#)
    }

    mutating func flight() {
        add(#"{"number":"\#(code(letters: 2))\#(number(1...9999))","departure":"\#(date())","arrival":"\#(date())"}"#)
    }

    /// `field0`, `field1` and so on, cycling through integer, string, fraction and Boolean.
    mutating func fields(_ count: Int, withGaps: Bool = false) {
        let members = (0..<count).compactMap { index -> String? in
            let luck = withGaps ? number(0...9) : 9
            guard luck > 2 else { return nil }
            let values = ["\(number(0...99_999))", "\"\(placeName())\"", degrees(upTo: 180), "\(number(0...1) == 1)"]
            return "\"field\(index)\":\(luck == 3 ? "null" : values[index % 4])"
        }
        add("{" + members.joined(separator: ",") + "}")
    }

    mutating func date() -> String {
        "20\(number(10...30))-0\(number(1...9))-\(number(10...28))T\(number(10...23)):\(number(10...59)):\(number(10...59))Z"
    }
}
