#if MACROS
import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// `@Mappable`. A class gets its code as members, so that a subclass can override it. Any other type gets it in an
/// extension, so that a struct keeps its memberwise initialiser.
struct MappableMacro: MemberMacro, ExtensionMacro {
    static var formatMode: FormatMode { .disabled }

    static func expansion(
        of node: AttributeSyntax, providingMembersOf declaration: some DeclGroupSyntax,
        conformingTo protocols: [TypeSyntax],
        in context: some MacroExpansionContext
    ) -> [DeclSyntax] {
        var misuses = Misuses()
        let model = Model(declaration, attribute: node, lacking: protocols, in: context, misuses: &misuses)
        guard declaration.is(ClassDeclSyntax.self) else {
            return (model.codingKeysCode + model.constantsCode).map { "\(raw: $0)" }
        }
        defer { misuses.all.forEach(context.diagnose) }
        return (model.code(misuses: &misuses) + model.codingKeysCode).map { "\(raw: $0)" }
    }

    static func expansion(
        of node: AttributeSyntax, attachedTo declaration: some DeclGroupSyntax,
        providingExtensionsOf type: some TypeSyntaxProtocol,
        conformingTo protocols: [TypeSyntax], in context: some MacroExpansionContext
    ) throws -> [ExtensionDeclSyntax] {
        var misuses = Misuses()
        let model = Model(declaration, attribute: node, lacking: protocols, in: context, misuses: &misuses)
        let written = model.code(misuses: &misuses)
        // Only the other expansion learns whether a superclass can be written.
        let isClass = declaration.is(ClassDeclSyntax.self)
        if !isClass { misuses.all.forEach(context.diagnose) }
        let isolation = declaration.attributes.all.first { $0.name.hasSuffix("Actor") }.map { "\($0.trimmed) " } ?? ""
        // Where the default isolation is the main actor, an extension has it unless it says otherwise.
        let owners = context.lexicalContext.filter { !$0.is(ExtensionDeclSyntax.self) }
        let isNonisolated =
            declaration.modifiers.has(.nonisolated)
            || isolation.isEmpty
                && (owners.contains { $0.asProtocol((any DeclGroupSyntax).self)?.modifiers.has(.nonisolated) == true }
                    || model.inherited.contains { ["Error", "LocalizedError"].contains($0.simpleName) })
        let conformances = model.conformances.filter(model.lacking.contains).map {
            "\(isolation)\($0.hasSuffix("codable") ? "Swift" : "StreamDecode").\($0)"
        }
        let members = isClass ? [] : written
        guard model.isType, !model.isHidden, !conformances.isEmpty || !members.isEmpty else { return [] }
        let head =
            "\(isNonisolated ? "nonisolated " : "")extension \(type.trimmed)" + (conformances.isEmpty ? "" : ": ")
            + conformances.joined(separator: ", ")
        let code: DeclSyntax = "\(raw: block(head, members.isEmpty ? [] : [members.joined(separator: "\n\n")]))"
        return code.as(ExtensionDeclSyntax.self).map { [$0] } ?? []
    }
}
#endif
