import Foundation

extension SwiftModels {
    private typealias Tag = (key: String, name: String, text: String)

    func declare(struct object: ObjectShape) -> Declaration {
        let (properties, isClass) = (types.properties(of: object), types.holdsItself(object, throughEnums: false))
        let usesMacro = style == .macro && !object.isRow
        let isSnakeCase = usesMacro && Self.countFrom(properties, true) < Self.countFrom(properties, false)
        var declaration = Declaration(title: "\(isClass ? "final class" : "struct") \(types.names[object] ?? "")")
        let tag = tag(of: object, beside: properties)
        let constant = tag.map { tag in
            let key = isSnakeCase || tag.name != tag.key ? "(\(Declaration.macroKey(tag.key)))" : ""
            return (usesMacro ? "@From\(key) " : "") + "let \(tag.name) = \(SwiftNames.literal(tag.text))"
        }
        declaration.sections.append(
            [constant].compactMap { $0 }
                + properties.map { property in
                    let hasFrom = usesMacro && Self.needsFrom(property, isSnakeCase: isSnakeCase)
                    let sample = object.isRow ? property.shape.tally.sample.map { "  // Such as \($0)." } : nil
                    // A class can be `Sendable` only if it does not change.
                    return (hasFrom ? "@From(\(Declaration.macroKey(property.key))) " : "")
                        + "\(isClass ? "let" : "var") \(property.name): \(property.type)"
                        + (remark(on: property.shape).isEmpty ? sample ?? "" : remark(on: property.shape))
                })
        if usesMacro {
            declaration.attribute = isSnakeCase ? "@Mappable(keys: .snakeCase)" : "@Mappable"
        } else if object.isRow {
            addRowCoding(of: properties, to: &declaration)
        } else if style == .mappable {
            addMapping(of: properties, tag: tag, to: &declaration)
        } else {
            declaration.makeCodable(hasDates: properties.contains(where: \.hasDate))
            // The compiler warns about a constant unless the keys are written out.
            if tag != nil || properties.contains(where: { $0.name != $0.key }) {
                declaration.addCodingKeys(
                    (tag.map { [($0.name, $0.key)] } ?? []) + properties.map { ($0.name, $0.key) })
            }
        }
        if isClass { declaration.protocols.append("Sendable") }
        return declaration
    }

    /// A payload has its tag as a constant, so that it is written whole without its enum too.
    private func tag(of payload: ObjectShape, beside properties: [SwiftTypes.Property]) -> Tag? {
        for owner in types.declared {
            guard let key = owner.tagged?.key, let text = owner.variants.first(where: { $0.object === payload })?.tag
            else {
                continue
            }
            var names = SwiftNames.properties
            for property in properties { _ = names.property(for: property.key) }
            return (key, names.property(for: key), text)
        }
        return nil
    }

    private func addMapping(of properties: [SwiftTypes.Property], tag: Tag?, to declaration: inout Declaration) {
        let members = properties.map {
            (name: $0.name == "map" ? "self.map" : $0.name, key: Declaration.mapperKey($0.key))
        }
        declaration.protocols.append("ReversibleMappable")
        declaration.add(Declaration.mappingHead, members.map { "\($0.name) = try map.from(\($0.key))" })
        let written = (tag.map { [(name: "self." + $0.name, key: Declaration.mapperKey($0.key))] } ?? []) + members
        declaration.add(Declaration.writingHead, written.map { "try map.write(\($0.name), to: \($0.key))" })
    }

    /// In every style, since an unkeyed container is the quickest way through an array, and writes each nil in its place.
    private func addRowCoding(of properties: [SwiftTypes.Property], to declaration: inout Declaration) {
        declaration.makeCodable(hasDates: properties.contains(where: \.hasDate))
        declaration.add(
            Declaration.decodingHead,
            ["var row = try decoder.unkeyedContainer()"]
                + properties.map { "\($0.name) = try row.decode(\($0.type).self)" }
                + Declaration.block(
                    "guard row.isAtEnd else",
                    [#"throw DecodingError.dataCorruptedError(in: row, debugDescription: "The row is too long.")"#]))
        declaration.add(
            Declaration.encodingHead,
            ["var row = encoder.unkeyedContainer()"] + properties.map { "try row.encode(\($0.name))" })
    }

    private static func countFrom(_ properties: [SwiftTypes.Property], _ isSnakeCase: Bool) -> Int {
        properties.count { needsFrom($0, isSnakeCase: isSnakeCase) }
    }

    /// Snake case is relied on only for plain words, which everyone spells alike.
    private static func needsFrom(_ property: SwiftTypes.Property, isSnakeCase: Bool) -> Bool {
        guard isSnakeCase else { return property.name != property.key }
        let words = property.key.split(separator: "_", omittingEmptySubsequences: false)
        let isPlain = words.allSatisfy { $0.count >= 2 && $0.utf8.allSatisfy { 0x61...0x7A ~= $0 } }
        return !isPlain || property.name != words[0] + words.dropFirst().map(\.capitalized).joined()
    }
}
