#if MACROS
import SwiftDiagnostics
import SwiftSyntax

// The code for a struct or class.
extension Model {
    func structCode(_ properties: [Property]) -> [String] {
        let outline = block("\(access)static func \(Self.outlineSignature)", outline(of: properties, in: "Self"))
        if let only = properties.first, properties.count == 1, only.isRawValue { return rawValueCode(only) + [outline] }
        return code(
            reader: properties.structReader, writer: properties.writer,
            hasPlainKeys: properties.hasPlainKeys && !properties.isEmpty) + [outline]
    }

    /// Only the library can tell whether the struct is `RawRepresentable`, since an extension may say so.
    private func rawValueCode(_ property: Property) -> [String] {
        let key = property.paths[0].text.asLiteral
        return [block("init(_object reader: inout StreamDecode._PropertyReader) throws", [property].reader)]
            + code(
                mapping: "try self.init(_rawValueIn: map, key: \(key), asObject: Self.init(_object:))",
                writer: ["try map._write(rawValue: \(property.writtenValue), of: Self.self, to: \(key))"])
    }

    private static var outlineSignature: String { "_describe(in outline: inout StreamDecode._Outline)" }

    private func outline(of properties: [Property], in type: String) -> [String] {
        var seen: Set<String> = []
        let keys = properties.flatMap(\.paths).compactMap(\.firstKey).filter { seen.insert($0).inserted }
        let paths = properties.flatMap(\.paths).map(\.text).filter { !$0.isEmpty }
        let arguments = "keys: \(keys.asLiteral)" + (Set(paths) == seen ? "" : ", paths: \(paths.asLiteral)")
        return ["outline.add(\(type).self, \(arguments))"]
            + properties.filter(\.paths[0].steps.isEmpty).map {
                "outline.add { (model: \(type)) in model\($0.stored.dropFirst("self".count)) }".only(if: $0.condition)
            }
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
        var code = [
            block(
                "\(access)required init(map: StreamDecode.Mapper) throws",
                (properties.isEmpty ? [] : ["var reader = StreamDecode._PropertyReader(map)"]) + properties.reader
                    + (isSubclass ? ["try super.init(map: map)"] : []))
        ]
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
        let name = declaration.as(ClassDeclSyntax.self)?.name.trimmedDescription ?? ""
        code.append(
            method(
                "class func \(Self.outlineSignature)", of: "_GeneratedModel", super: "super._describe(in: &outline)",
                outline(of: properties, in: name)))
        guard !isSubclass else { return code }
        if writes, declaration.modifiers.has(.final), properties.hasPlainKeys { code.append(flag("_writesPlainKeys")) }
        // Swift stops giving a class this one once it has any other.
        if hasImplicitInitialiser {
            code.append(inherited.first?.simpleName == "NSObject" ? "override init() {}" : "init() {}")
        }
        return code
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
            && !isConstant
            && condition == nil
    }
}
#endif
