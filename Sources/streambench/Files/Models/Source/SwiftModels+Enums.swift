extension SwiftModels {
    private struct Case {
        let tag: String
        let name: String
        let payload: String?
        let properties: [SwiftTypes.Property]
    }

    /// The names in an enum with a tag.
    private struct Tagged {
        let key: String
        let tagName: String
        let cases: [Case]
        let unknown: String
    }

    func declare(enum object: ObjectShape) -> Declaration {
        var names = SwiftNames.properties
        let key = object.tagged?.key ?? ""
        let tagName = names.property(for: key)
        let payloads = object.variants.map { types.names[$0.object] == nil ? [] : types.properties(of: $0.object) }
        let common = (payloads.first ?? []).filter { wanted in
            payloads.allSatisfy { $0.contains { $0.key == wanted.key && $0.valueType == wanted.valueType } }
        }.map { (name: names.property(for: $0.key), property: $0) }
        let cases = zip(object.variants, payloads).map {
            Case(tag: $0.tag, name: names.property(for: $0.tag), payload: types.names[$0.object], properties: $1)
        }
        let tagged = Tagged(
            key: key, tagName: tagName, cases: cases, unknown: Self.unknownName(beside: cases.map(\.name), in: &names))

        let keyword = types.holdsItself(object, throughEnums: true) ? "indirect enum" : "enum"
        var declaration = Declaration(title: "\(keyword) \(types.names[object] ?? "")")
        declaration.sections.append(
            cases.map {
                (style == .macro ? Declaration.macroCase($0.name, for: $0.tag) : "case \($0.name)")
                    + ($0.payload.map { "(\($0))" } ?? "")
            } + [(style == .macro ? "@Otherwise " : "") + "case \(tagged.unknown)(JSONValue)"])
        declaration.add(
            "var \(tagName): String",
            Declaration.switching(
                "self",
                cases.map { "case .\($0.name): \(SwiftNames.literal($0.tag))" }
                    + [#"case .\#(tagged.unknown)(let json): json[\#(SwiftNames.literal(key))]?.stringValue ?? """#]))
        declaration.sections += common.map { getter($0.name, for: $0.property, in: tagged) }
        switch style {
        case .macro: declaration.attribute = "@Mappable(tag: \(Declaration.macroKey(key)))"
        case .mappable: addMapping(of: tagged, to: &declaration)
        case .codable: addCoding(of: tagged, to: &declaration)
        }
        return declaration
    }

    /// An enum for some strings, with a case that keeps any other.
    func declare(enum name: String, of texts: [String]) -> Declaration {
        var names = SwiftNames.properties
        let cases = texts.map { (name: names.property(for: $0.isEmpty ? "empty" : $0), text: $0) }
        let unknown = Self.unknownName(beside: cases.map(\.name), in: &names)
        guard style != .macro else {
            return Declaration(
                title: "enum \(name)", attribute: "@Mappable", protocols: ["Hashable"],
                sections: [
                    cases.map { Declaration.macroCase($0.name, for: $0.text) } + ["@Otherwise case \(unknown)(String)"]
                ])
        }
        var declaration = Declaration(
            title: "enum \(name)", protocols: ["RawRepresentable", "Hashable", "Codable"],
            sections: [cases.map { "case \($0.name)" } + ["case \(unknown)(String)"]])
        let (reads, writes) = (
            cases.map { "case \(SwiftNames.literal($0.text)): self = .\($0.name)" },
            cases.map { "case .\($0.name): \(SwiftNames.literal($0.text))" }
        )
        declaration.add(
            "init(rawValue: String)",
            Declaration.switching("rawValue", reads + ["default: self = .\(unknown)(rawValue)"]))
        declaration.add(
            "var rawValue: String", Declaration.switching("self", writes + ["case .\(unknown)(let text): text"]))
        return declaration
    }

    private static func unknownName(beside cases: [String], in names: inout SwiftNames) -> String {
        names.property(for: cases.contains("unknown") ? "unknown tag" : "unknown")
    }

    /// A field that every variant has. One of another file need not, so it is an optional.
    private func getter(_ name: String, for property: SwiftTypes.Property, in tagged: Tagged) -> [String] {
        let value = "json[\(SwiftNames.literal(property.key))]"
        let decoded =
            "try? \(value)?.decode(\(property.valueType).self\(property.dates == nil ? "" : ", decoder: .lenient"))"
        let branches = tagged.cases.map { item in
            let own = item.properties.first { $0.key == property.key }
            return "case .\(item.name)(let payload): payload.\(own?.name ?? "")"
                + (own.map(isDoubleOptional(among: item.properties)) == true ? " ?? nil" : "")
        }
        return Declaration.block(
            "var \(name): \(property.valueType)?",
            Declaration.switching("self", branches + ["case .\(tagged.unknown)(let json): \(decoded)"]))
    }

    private func addMapping(of tagged: Tagged, to declaration: inout Declaration) {
        let key = Declaration.mapperKey(tagged.key)
        declaration.protocols.append("ReversibleMappable")
        declaration.add(
            Declaration.mappingHead, reading(tagged, by: "try map.from(\(key)) as String") { _ in #"try map.from("")"# }
        )
        declaration.add(
            Declaration.writingHead,
            writing(tagged, tagBy: ["try map.write(self.\(tagged.tagName), to: \(key))"]) {
                #"try map.write(\#($0), to: "")"#
            })
    }

    private func addCoding(of tagged: Tagged, to declaration: inout Declaration) {
        declaration.makeCodable()
        declaration.addCodingKeys([(tagged.tagName, tagged.key)])
        let tag = "try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .\(tagged.tagName))"
        declaration.add(
            Declaration.decodingHead,
            ["let payload = try decoder.singleValueContainer()"]
                + reading(tagged, by: tag) { "try payload.decode(\($0).self)" })
        let writingTag = [
            "var container = encoder.container(keyedBy: CodingKeys.self)",
            "try container.encode(self.\(tagged.tagName), forKey: .\(tagged.tagName))",
        ]
        declaration.add(
            Declaration.encodingHead,
            ["var whole = encoder.singleValueContainer()"]
                + writing(tagged, tagBy: writingTag) { "try whole.encode(\($0))" })
    }

    private func reading(_ tagged: Tagged, by tag: String, read: (_ type: String) -> String) -> [String] {
        Declaration.switching(
            tag,
            tagged.cases.map {
                "case \(SwiftNames.literal($0.tag)): self = .\($0.name)" + ($0.payload.map { "(\(read($0)))" } ?? "")
            } + ["default: self = .\(tagged.unknown)(\(read("JSONValue")))"])
    }

    private func writing(_ tagged: Tagged, tagBy writingTag: [String], write: (_ value: String) -> String) -> [String] {
        let bare = tagged.cases.filter { $0.payload == nil }.map { "." + $0.name }
        let branches = tagged.cases.filter { $0.payload != nil }.map {
            "case .\($0.name)(let payload): \(write("payload"))"
        }
        return Declaration.switching(
            "self",
            branches + (bare.isEmpty ? [] : ["case \(bare.joined(separator: ", ")):"] + writingTag.map { "    " + $0 })
                + ["case .\(tagged.unknown)(let json): \(write("json"))"])
    }
}
