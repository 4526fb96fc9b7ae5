/// The records of the models in `Models/Features`.
extension Generator {
    mutating func ticket() {
        let statuses = ["open", "pending", "closed", "awaiting_customer_reply"].map { "\"\($0)\"" }
        let labels = list(0...3) { "\"\($0.pick(["billing", "shipping", "account", "other"]))\"" }
        add(#"{"id":\#(count),"status":\#(pick(statuses)),"previousStatus":\#(pick(statuses + ["null"])),"#)
        add(#""priority":\#(number(1...3)),"labels":[\#(labels)]}"#)
    }

    mutating func interaction() {
        switch number(0...2) {
        case 0: add(#"{"type":"click","x":\#(number(0...1919)),"y":\#(number(0...1079)),"target":"\#(placeName())"}"#)
        case 1: add(#"{"type":"purchase","item":"\#(placeName())","price":\#(price()),"quantity":\#(number(1...9))}"#)
        default: add(#"{"type":"search","query":"\#(placeName()) \#(placeName())"}"#)
        }
    }

    mutating func release() {
        let dependencies = list(0...10) { #""\#($0.placeName())":"^\#($0.number(0...20)).\#($0.number(0...9)).0""# }
        let downloads = (2020...2025).map { #""\#($0)":\#(number(0...999_999))"# }.joined(separator: ",")
        add(#"{"name":"\#(placeName())","dependencies":{\#(dependencies)},"downloads":{\#(downloads)}}"#)
    }

    /// A `Pair` of two such values, or of one and a null.
    static func pair(of value: @escaping @Sendable (inout Generator) -> String) -> Record {
        { generator in
            let (current, previous) = (value(&generator), generator.number(0...3) == 0 ? "null" : value(&generator))
            generator.add(#"{"id":\#(generator.count),"current":\#(current),"previous":\#(previous)}"#)
        }
    }

    mutating func url() -> String {
        #""https://example.com/\#(code(letters: 6))/\#(number(1...99_999))?page=\#(number(1...20))""#
    }

    mutating func uuid() -> String {
        let groups = [8, 4, 4, 4, 12].map { (0..<$0).map { _ in String(number(0...15), radix: 16) }.joined() }
        return "\"\(groups.joined(separator: "-"))\""
    }

    mutating func price() -> String { "\(number(1...999)).\(number(10...99))" }

    /// Markup and prose, from an encoder that escapes all that is not ASCII.
    mutating func escapedText() -> String {
        let pieces = [
            #"\n"#, #"\t"#, #"\"quoted\" "#, #"<a href=\"\/docs\/index\">"#, #"caf\u00e9 "#, #"\u4e1c\u4eac"#,
            #"\ud83d\ude00"#, #"C:\\Users\\"#, "and so on ",
        ]
        return "\"" + (0..<number(2...16)).map { _ in pick(pieces) }.joined() + "\""
    }

    mutating func employee() {
        add(#"{"id":\#(count),"name":"\#(placeName()) \#(placeName())","salary":\#(price()),"#)
        add(#""office":{"city":"\#(placeName())","floor":\#(number(1...40))}}"#)
    }

    mutating func venue() {
        let phones = list(1...3) { "\"+\($0.number(10_000_000...99_999_999))\"" }
        add(#"{"id":\#(count),"address":{"city":"\#(placeName())","#)
        add(#""position":{"lat":\#(degrees(upTo: 90)),"lon":\#(degrees(upTo: 180))}},"phones":[\#(phones)]}"#)
    }

    mutating func contact() {
        add(#"{"\#(pick(["id", "userId", "uid"]))":\#(count),"\#(pick(["name", "fullName"]))":"\#(placeName())","#)
        add(#""\#(pick(["email", "mail", "fax"]))":"\#(code(letters: 6))@example.com"}"#)
    }

    mutating func product() {
        add(#"{"SKU":"\#(code(letters: 8))","desc":"\#(placeName()) \#(placeName())","qty":\#(number(0...500)),"#)
        add(#""Price":\#(price()),"InStock":\#(number(0...1) == 1)}"#)
    }

    /// Four of its eight keys.
    mutating func profile() {
        var members = [
            #""name":"\#(placeName())""#, #""age":\#(number(18...90))"#, #""language":"\#(code(letters: 2))""#,
            #""score":\#(price())"#, #""isPublic":false"#, #""theme":"dark""#, #""pageSize":\#(number(10...99))"#,
            #""tags":["\#(placeName())"]"#,
        ]
        for _ in 0..<4 { members.remove(at: number(0...members.count - 1)) }
        add("{" + members.joined(separator: ",") + "}")
    }

    mutating func reading() {
        add(#"{"sensor":"\#(code(letters: 3))","time":\#(1_700_000_000 + count),"value":\#(price())}"#)
    }

    private mutating func list(_ lengths: ClosedRange<Int>, of item: (inout Generator) -> String) -> String {
        (0..<number(lengths)).map { _ in item(&self) }.joined(separator: ",")
    }
}
