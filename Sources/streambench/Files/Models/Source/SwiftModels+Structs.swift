import Foundation

extension SwiftModels {
    private typealias Tag = (key: String, name: String, text: String)

    func declare(struct object: ObjectShape) -> Declaration {
        let (properties, isClass) = (types.properties(of: object), types.holdsItself(object, throughEnums: false))
        let usesMacro = style == .macro && !object.isRow
        let isSnakeCase = usesMacro && Self.countFrom(properties, true) < Self.countFrom(properties, false)
        var declaration = Declaration(title: "\(isClass ? "final class" : "struct") \(types.names[object] ?? "")")
        let tag = tag(of: object, beside: properties)
        let writesNulls = usesMacro && Self.writesNulls(properties)
        let constant = tag.map { tag in
            let key = isSnakeCase || tag.name != tag.key ? "(\(Declaration.fromKey(tag.key)))" : ""
            return (usesMacro ? "@From\(key) " : "") + "let \(tag.name) = \(SwiftNames.literal(tag.text))"
        }
        declaration.sections.append(
            [constant].compactMap { $0 }
                + properties.map { property in
                    let sample = object.isRow ? property.shape.tally.sample.map { "  // Such as \($0)." } : nil
                    let isWidened = usesMacro && isDoubleOptional(among: properties)(property)
                    return (usesMacro ? Self.marker(of: property, isSnakeCase: isSnakeCase) : "")
                        + "var \(property.name): \(isWidened ? property.valueType + "??" : property.type)"
                        + (remark(on: property.shape).isEmpty ? sample ?? "" : remark(on: property.shape))
                })
        if usesMacro {
            let options = (isSnakeCase ? ["keys: .snakeCase"] : []) + (writesNulls ? ["nulls: .written"] : [])
            declaration.attribute = "@Mappable" + (options.isEmpty ? "" : "(\(options.joined(separator: ", ")))")
        } else if object.isRow {
            addRowCoding(of: properties, to: &declaration)
        } else if style == .mappable {
            addMapping(of: properties, tag: tag, to: &declaration)
        } else {
            addCoding(of: properties, tag: tag, to: &declaration)
        }
        return declaration
    }

    /// The macro has one rule for the nils of a type, and a property that needs the other becomes an optional twice.
    func isDoubleOptional(among properties: [SwiftTypes.Property]) -> (SwiftTypes.Property) -> Bool {
        let writesNulls = Self.writesNulls(properties)
        return { $0.isDoubleOptional || style == .macro && $0.gaps == (writesNulls, !writesNulls) }
    }

    private static func writesNulls(_ properties: [SwiftTypes.Property]) -> Bool {
        properties.count(where: \.isOnlyNull) > properties.count { $0.gaps == (true, false) }
    }

    private static func marker(of property: SwiftTypes.Property, isSnakeCase: Bool) -> String {
        let key = needsFrom(property, isSnakeCase: isSnakeCase) ? [Declaration.fromKey(property.key)] : []
        let arguments = key + (property.dates.flatMap { $0 == .automatic ? nil : ["date: .\($0)"] } ?? [])
        return arguments.isEmpty ? "" : "@From(\(arguments.joined(separator: ", "))) "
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
        var (reads, writes, dates) = ([String](), [String](), DateStyle.automatic)
        if let tag { writes.append("try map.write(self.\(tag.name), to: \(Declaration.mapperKey(tag.key)))") }
        for property in properties {
            let (name, key) = (property.name == "map" ? "self.map" : property.name, Declaration.mapperKey(property.key))
            if let own = property.dates, own != dates {
                dates = own
                reads.append("map.dateStrategy = .\(own)")
                writes.append("map.dateStrategy = .\(own)")
            }
            // Only the call with a default tells a null from an absent key.
            reads.append(
                "\(name) = try map.from(\(Declaration.mapperKey(property.key, and: property.isDoubleOptional ? ", default: nil" : "")))"
            )
            writes.append("try map.write(\(property.isOnlyNull ? ".some(\(name))" : name), to: \(key))")
        }
        declaration.protocols.append("ReversibleMappable")
        declaration.add(Declaration.mappingHead, reads)
        declaration.add(Declaration.writingHead, writes)
    }

    /// The code that Swift makes reads a null as an absent key, and leaves out each nil.
    private func addCoding(of properties: [SwiftTypes.Property], tag: Tag?, to declaration: inout Declaration) {
        let (needsReader, needsWriter) = (
            properties.contains(where: \.isDoubleOptional), properties.contains(where: \.isOnlyNull)
        )
        declaration.makeCodable(dates: properties.lazy.compactMap(\.dates).first)
        // The compiler warns about a constant unless the keys are written out.
        if tag != nil || needsReader && needsWriter || properties.contains(where: { $0.name != $0.key }) {
            declaration.addCodingKeys((tag.map { [($0.name, $0.key)] } ?? []) + properties.map { ($0.name, $0.key) })
        }
        let reads = properties.map { property in
            let isOptional = property.gaps != (false, false)
            let read =
                "container.decode\(isOptional ? "IfPresent" : "")(\(property.valueType).self, forKey: .\(property.name))"
            return "self.\(property.name) = try "
                + (property.isDoubleOptional ? "container.contains(.\(property.name)) ? .some(\(read)) : nil" : read)
        }
        let written =
            (tag.map { [(name: $0.name, isAbsent: false)] } ?? [])
            + properties.map { (name: $0.name, isAbsent: $0.gaps.isAbsent) }
        let writes = written.map {
            "try container.encode\($0.isAbsent ? "IfPresent" : "")(self.\($0.name), forKey: .\($0.name))"
        }
        if needsReader {
            declaration.add(
                Declaration.decodingHead, ["let container = try decoder.container(keyedBy: CodingKeys.self)"] + reads)
        }
        if needsWriter {
            declaration.add(
                Declaration.encodingHead, ["var container = encoder.container(keyedBy: CodingKeys.self)"] + writes)
        }
    }

    /// In every style, since an unkeyed container is the quickest way through an array, and writes each nil in its place.
    private func addRowCoding(of properties: [SwiftTypes.Property], to declaration: inout Declaration) {
        declaration.makeCodable(dates: properties.lazy.compactMap(\.dates).first)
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
