/// The tag that an enum has written before its payload, which may have a value for the same key.
struct EnumTag {
    let key: String
    /// Those of the case. The first has been written.
    let names: [String]

    /// Whether the payload's own value, given as JSON, is another name of the case, and so takes the tag's place.
    ///
    /// Any other value is an error: it would be lost, or be read back as another case.
    func givesWay(to json: [UInt8], at codingPath: @autoclosure () -> [any CodingKey]) throws -> Bool {
        let isString = json.first == UInt8(ascii: "\"")
        let name =
            isString ? try StreamDecoder().decode(String.self, from: json) : String(decoding: json, as: UTF8.self)
        if name == names[0] || !isString && name == "null" { return false }
        if names.contains(name) { return true }
        let message =
            "The payload has \(name.quotedAsJSON) for the tag, but its case is called \(names[0].quotedAsJSON)."
        throw EncodingError.invalidValue(name, .init(codingPath: codingPath(), debugDescription: message))
    }
}
