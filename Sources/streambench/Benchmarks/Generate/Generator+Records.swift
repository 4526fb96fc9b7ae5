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

    /// About 2 KB, with the keys of a status of Twitter's API 1.1.
    mutating func tweet() {
        let (id, handle) = (number(1 << 58...1 << 59), placeName())
        let text = (0..<number(6...16)).map { _ in placeName() }.joined(separator: " ")
        let date = "Sun Aug \(number(10...28)) 00:\(number(10...59)):\(number(10...59)) +0000 2014"
        add(#"{"metadata":{"result_type":"recent","iso_language_code":"en"},"created_at":"\#(date)","id":\#(id),"#)
        add(#""id_str":"\#(id)","text":"@\#(handle) \#(text)","source":"<a href=\"https://example.com\">Web</a>","#)
        for key in ["status_id", "status_id_str", "user_id", "user_id_str", "screen_name"] {
            add(#""in_reply_to_\#(key)":null,"#)
        }
        add(
            #""truncated":false,"user":{"id":\#(id >> 28),"id_str":"\#(id >> 28)","name":"\#(placeName()) \#(placeName())","#
        )
        add(#""screen_name":"\#(placeName())","location":"\#(placeName())","description":"\#(text)","url":null,"#)
        add(
            #""entities":{"description":{"urls":[]}},"created_at":"\#(date)","utc_offset":null,"time_zone":null,"lang":"en","#
        )
        for key in ["followers", "friends", "listed", "favourites", "statuses"] {
            add(#""\#(key)_count":\#(number(0...9999)),"#)
        }
        for key in ["background", "link", "sidebar_border", "sidebar_fill", "text"] {
            add(#""profile_\#(key)_color":"\#(code(letters: 6))","#)
        }
        for key in ["image_url", "image_url_https", "background_image_url", "background_image_url_https"] {
            add(#""profile_\#(key)":"https://example.com/images/\#(id)/\#(code(letters: 8)).jpeg","#)
        }
        for key in [
            "protected", "geo_enabled", "verified", "contributors_enabled", "is_translator", "default_profile",
            "following",
        ] {
            add(#""\#(key)":\#(number(0...1) == 1),"#)
        }
        add(#""notifications":false},"geo":null,"coordinates":null,"place":null,"contributors":null,"#)
        add(#""retweet_count":\#(number(0...99)),"favorite_count":0,"entities":{"hashtags":[],"symbols":[],"urls":[],"#)
        add(
            #""user_mentions":[{"screen_name":"\#(handle)","name":"\#(placeName())","id":\#(id >> 30),"indices":[0,9]}]},"#
        )
        add(#""favorited":false,"retweeted":false,"lang":"en"}"#)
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
