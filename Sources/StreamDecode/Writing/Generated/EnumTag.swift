/// The tag that an enum has written before its payload, which may have a value for the same key.
struct EnumTag {
    let key: String
    /// Those of the case. The first has been written.
    let names: [String]

    /// Whether the payload's own value, given as JSON, is another name of the case, and so takes the tag's place.
    ///
    /// Any other value is an error: it would be lost, or be read back as another case.
    func givesWay(to json: [UInt8], at codingPath: @autoclosure () -> [any CodingKey]) throws -> Bool {
        let name = try String(scalarJSON: json)
        if name == names[0] || json.elementsEqual("null".utf8) { return false }
        if names.contains(name) { return true }
        let message =
            "The payload has \(name.quotedAsJSON) for the tag, but its case is called \(names[0].quotedAsJSON)."
        throw EncodingError.invalidValue(name, .init(codingPath: codingPath(), debugDescription: message))
    }
}

extension Slot {
    /// A dictionary beside a tag is read without it, so an entry with that key would be lost.
    func refuseTag(among keys: some Collection<String>) throws {
        guard let tag = session.tags.first(where: { $0.serial == serial && keys.contains($0.tag.key) })?.tag else {
            return
        }
        throw refusal("The payload has an entry for \(tag.key.quotedAsJSON), which is the key of its enum's tag.")
    }
}

extension String {
    /// The string that some JSON holds, or the text of any other value.
    init(scalarJSON json: [UInt8]) throws {
        let isString = json.first == UInt8(ascii: "\"")
        self = isString ? try StreamDecoder().decode(String.self, from: json) : String(decoding: json, as: UTF8.self)
    }
}
