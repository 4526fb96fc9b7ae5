#if MACROS
import SwiftDiagnostics
import SwiftSyntax

// The code for a struct or class.
extension Model {
    func structCode(_ properties: [Property]) -> [String] {
        code(
            reader: properties.structReader, writer: properties.writer,
            hasPlainKeys: properties.hasPlainKeys && !properties.isEmpty)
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
        if writes {
            let overrides = inherits("ReversibleMappable")
            let modifiers = (declaration.modifiers.has(.open) ? "open " : access) + (overrides ? "override " : "")
            code.append(
                block(
                    "\(modifiers)func \(Self.writeSignature)",
                    (overrides ? ["try super.write(to: &map)"] : []) + properties.writer))
        }
        guard !isSubclass else { return code }
        if writes, declaration.modifiers.has(.final), properties.hasPlainKeys { code.append(flag("_writesPlainKeys")) }
        // Swift stops giving a class this one once it has any other.
        if hasImplicitInitialiser {
            code.append(inherited.first?.simpleName == "NSObject" ? "override init() {}" : "init() {}")
        }
        return code
    }

    /// A macro cannot see a superclass, but it learns which conformances the class has without declaring them.
    private func inherits(_ name: String) -> Bool {
        !lacking.contains(name) && !inherited.isEmpty
            && !inherited.contains { [name, "ReversibleMappable"].contains($0.simpleName) }
    }

    private var hasImplicitInitialiser: Bool {
        members.all(InitializerDeclSyntax.self).allSatisfy { $0.node.modifiers.has(.convenience) }
            && members.all(VariableDeclSyntax.self).allSatisfy {
                !$0.node.isStored || $0.node.bindings.allSatisfy($0.node.startsWithValue)
            }
    }
}
#endif
