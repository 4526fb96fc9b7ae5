/// The source of models that decode the file that a shape was surveyed from.
struct SwiftModels {
    let root: Shape
    let types: SwiftTypes
    let isMappable: Bool

    var source: String {
        let rootType = types.type(of: root, isInModel: false)
        let alias = rootType == "Root" ? [] : ["typealias Root = \(rootType)\(remark(on: root))"]
        let declarations = types.declared.map { $0.tagged == nil ? declare(struct: $0) : declare(enum: $0) }
        return (["import Foundation\nimport StreamDecode"] + alias + declarations).joined(separator: "\n\n")
    }

    private func declare(struct object: ObjectShape) -> String {
        var names = SwiftNames.properties
        let properties = object.fields.map { key, field in
            let type = types.type(of: field, isInModel: true)
            let isOptional = object.isOptional(field) && !type.hasSuffix("?")
            return (key: key, name: names.property(for: key), type: type + (isOptional ? "?" : ""), field: field)
        }
        var sections = [properties.map { "let \($0.name): \($0.type)\(remark(on: $0.field))" }]
        // A `Mapper` reads dates that way by itself.
        let namesDateStrategy =
            !isMappable && properties.contains { $0.type.split { !$0.isLetter && !$0.isNumber }.contains("Date") }
        if namesDateStrategy { sections.append(["static let dateStrategy: DateStrategy? = .automatic"]) }
        if isMappable {
            sections.append(
                block(
                    "init(map: Mapper) throws",
                    properties.map { "\($0.name == "map" ? "self." : "")\($0.name) = try \(mapperCall($0.key))" }))
        } else if properties.contains(where: { $0.name != $0.key }) {
            sections.append(codingKeys(properties.map { ($0.name, $0.key) }))
        }
        let isClass = types.holdsItself(object, throughEnums: false)
        let protocols =
            (isMappable ? "Mappable" : namesDateStrategy ? "CustomizesDecoding" : "Decodable")
            + (isClass ? ", Sendable" : "")
        return declaration("\(isClass ? "final class" : "struct") \(types.names[object] ?? ""): \(protocols)", sections)
    }

    private func declare(enum object: ObjectShape) -> String {
        let key = object.tagged?.key ?? ""
        var names = SwiftNames.properties
        let cases = object.variants.map {
            (tag: $0.tag, name: names.property(for: $0.tag), payload: types.names[$0.object])
        }
        let unknown = names.property(for: cases.contains { $0.name == "unknown" } ? "unknown tag" : "unknown")
        func read(_ type: String) -> String { isMappable ? #"try map.from("")"# : "try payload.decode(\(type).self)" }
        let branches =
            cases.map {
                "case \(SwiftNames.literal($0.tag)): self = .\($0.name)" + ($0.payload.map { "(\(read($0)))" } ?? "")
            }
            + ["default: self = .\(unknown)(\(read("JSONValue")))", "}"]
        var sections = [
            cases.map { "case \($0.name)" + ($0.payload.map { "(\($0))" } ?? "") } + ["case \(unknown)(JSONValue)"]
        ]
        if isMappable {
            sections.append(block("init(map: Mapper) throws", ["switch try \(mapperCall(key)) as String {"] + branches))
        } else {
            var keys = SwiftNames.properties
            let name = keys.property(for: key)
            let start = [
                "let payload = try decoder.singleValueContainer()",
                "switch try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .\(name)) {",
            ]
            sections += [codingKeys([(name, key)]), block("init(from decoder: any Decoder) throws", start + branches)]
        }
        let keyword = types.holdsItself(object, throughEnums: true) ? "indirect enum" : "enum"
        return declaration(
            "\(keyword) \(types.names[object] ?? ""): \(isMappable ? "Mappable" : "Decodable")", sections)
    }

    private func mapperCall(_ key: String) -> String {
        let isPath = key.isEmpty || key.utf8.contains(where: ".[]*`".utf8.contains)
        return "map.from(\(SwiftNames.literal(key))\(isPath ? ", keyPathIsNested: false" : ""))"
    }

    private func codingKeys(_ keys: [(name: String, key: String)]) -> [String] {
        block(
            "enum CodingKeys: String, CodingKey",
            keys.map { "case \($0.name)" + ($0.name == $0.key ? "" : " = " + SwiftNames.literal($0.key)) })
    }

    private func declaration(_ head: String, _ sections: [[String]]) -> String {
        block(head, Array(sections.joined(separator: [""]))).joined(separator: "\n")
    }

    private func block(_ head: String, _ lines: [String]) -> [String] {
        [head + " {"] + lines.map { $0.isEmpty ? "" : "    " + $0 } + ["}"]
    }

    private func remark(on shape: Shape) -> String {
        if shape.tally.kinds.isEmpty { return "  // Always null in the file, so the type is a guess." }
        let levels = sequence(first: shape) { $0.element ?? $0.object?.member }.prefix(8)
        if let mixed = levels.first(where: { $0.tally.kinds.count > 1 }) { return "  // \(mixed.tally.mixture)." }
        let isEmpty =
            shape.children.isEmpty && shape.object?.tagged == nil && [[.array], [.object]].contains(shape.tally.kinds)
        return isEmpty ? "  // Always empty in the file, so the type is a guess." : ""
    }
}
