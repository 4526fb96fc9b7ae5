extension Repair {
    init(replacingUnicodeIn text: StringToken, at path: JSONPath, offset: Int, model: String?) {
        self.init(
            kind: .replacedUnicode, path: path, model: model, expected: "String", found: "string",
            excerpt: text.excerpt,
            action: "replaced invalid Unicode", reason: nil, byteOffset: offset)
    }
}
