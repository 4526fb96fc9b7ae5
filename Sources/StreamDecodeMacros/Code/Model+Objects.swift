#if MACROS
import SwiftDiagnostics
import SwiftSyntax

// The code for a struct or class.
extension Model {
    func structCode(_ properties: [Property]) -> [String] {
        let only = properties.count == 1 ? properties.first(where: \.isRawValue) : nil
        let direct = only.map { DirectCode(rawValue: $0.stored) } ?? DirectCode(properties)
        return (only.map(rawValueCode) ?? code(reader: properties.structReader, writer: properties.writer))
            + code(outline: { outline(of: properties, in: "Self", form: $0, isScalar: only != nil) }, direct: direct)
    }

    /// Only the library can tell whether the struct is `RawRepresentable`, since an extension may say so.
    private func rawValueCode(_ property: Property) -> [String] {
        let key = property.paths[0].text.asLiteral
        return [block("init(_object reader: inout StreamDecode._PropertyReader) throws", [property].reader)]
            + code(
                mapping: "try self.init(_rawValueIn: map, key: \(key), asObject: Self.init(_object:))",
                writer: ["try map._write(rawValue: \(property.writtenValue), of: Self.self, to: \(key))"])
    }

    private func outline(of properties: [Property], in type: String, form: DirectCode.Form, isScalar: Bool = false)
        -> [String]
    {
        let constants = properties.compactMap { property in
            property.directConstant.map { "\($0.key.asLiteral): \($0.text.asLiteral)" }
        }
        let isClass = declaration.is(ClassDeclSyntax.self)
        let known = constants.isEmpty || form == .general ? "" : ", constants: [\(constants.joined(separator: ", "))]"
        return ["outline.begin(\(isScalar ? "scalar: " : "")\(type).self\(known), form: .\(form))"]
            + properties.filter { isClass || !$0.isConstant }.map { $0.outline(in: type) }
            + (isClass || !properties.contains(where: \.isConstant) ? [] : ["_describe(constantsIn: &outline)"])
    }

    /// A member of a struct, since the value of a constant may have a name that an extension does not see.
    var constantsCode: [String] {
        var misuses = Misuses()
        let constants = declaration.is(StructDeclSyntax.self) ? properties(misuses: &misuses).filter(\.isConstant) : []
        guard isType, !constants.isEmpty else { return [] }
        let head = "private static func _describe(constantsIn outline: inout StreamDecode._Outline)"
        return [block(head, constants.map { $0.outline(in: "Self") })]
    }

    func classCode(_ properties: [Property], misuses: inout Misuses) -> [String] {
        let isSubclass = inherits("Mappable")
        if isSubclass, writes != inherits("ReversibleMappable") {
            let message =
                writes
                ? "The superclass cannot be written, so this class cannot be either."
                : "The superclass can be written, so this class must be too, or its properties would be lost."
            misuses.add(message, at: attribute, fix: .setting("writes", to: writes ? "false" : nil, in: attribute))
        }
        let isFinal = declaration.modifiers.has(.final)
        var code = initialisers(reading: properties, isSubclass: isSubclass, isFinal: isFinal)
        func method(_ head: String, of name: String, super call: String, _ body: [String]) -> String {
            let modifiers = (declaration.modifiers.has(.open) ? "open " : access) + (inherits(name) ? "override " : "")
            return block(modifiers + head, (inherits(name) ? [call] : []) + body)
        }
        if writes {
            code.append(
                method(
                    "func \(Self.writeSignature)", of: "ReversibleMappable", super: "try super.write(to: &map)",
                    properties.writer))
        }
        let direct = writes ? DirectCode(properties) : nil
        let members = direct?.form == .members ? direct?.body : nil
        // A subclass cannot know whether this one has a direct writer, so there is always one to override.
        if members != nil || !isFinal && !inherits("_GeneratedModel") {
            code.append(
                method(
                    "func \(DirectCode.signature)", of: "_GeneratedModel", super: "_ = try super._write(to: &writer)",
                    members ?? ["false"]))
        }
        let name = declaration.as(ClassDeclSyntax.self)?.name.trimmedDescription ?? ""
        let superclass = isSubclass ? "\(inherited[0].trimmed).self" : "nil"
        code.append(
            method(
                "class func \(Self.outlineSignature)", of: "_GeneratedModel", super: "super._describe(in: &outline)",
                outline(of: properties, in: name, form: members == nil ? .general : .members)
                    + ["outline.note(superclass: \(superclass), isFinal: \(isFinal))"]))
        guard !isSubclass else { return code }
        // Swift stops giving a class this one once it has any other.
        if hasImplicitInitialiser {
            code.append(inherited.first?.simpleName == "NSObject" ? "override init() {}" : "init() {}")
        }
        return code
    }

    /// A class with no relatives is read as a struct is. Among relatives only `init(map:)` can be passed on.
    private func initialisers(reading properties: [Property], isSubclass: Bool, isFinal: Bool) -> [String] {
        guard isSubclass || !isFinal else {
            return [
                block("\(access)\(Self.readSignature)", properties.reader),
                block(
                    "\(access)convenience init(map: StreamDecode.Mapper) throws", ["try self.init(_propertiesOf: map)"]),
            ]
        }
        let own =
            ["var reader = StreamDecode._PropertyReader.reading(map)"] + properties.reader + ["reader.finish(map)"]
        return [
            block(
                "\(access)required init(map: StreamDecode.Mapper) throws",
                (properties.isEmpty ? [] : own) + (isSubclass ? ["try super.init(map: map)"] : []))
        ]
    }

    private var hasImplicitInitialiser: Bool {
        members.all(InitializerDeclSyntax.self).allSatisfy { $0.node.modifiers.has(.convenience) }
            && members.all(VariableDeclSyntax.self).allSatisfy {
                !$0.node.isStored || $0.node.bindings.allSatisfy($0.node.startsWithValue)
            }
    }
}

extension Property {
    fileprivate var isRawValue: Bool {
        stored == "self.rawValue" && ["rawValue", "raw_value"].contains(paths[0].text) && paths.count == 1
            && !isConstant && dates == nil
            && condition == nil
    }
}
#endif
