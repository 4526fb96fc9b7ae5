#if MACROS
import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxMacros

/// `@From`, `@Unmapped` and `@Otherwise`. They add nothing: `@Mappable` reads them.
struct MarkerMacro: PeerMacro {
    static func expansion(
        of node: AttributeSyntax, providingPeersOf declaration: some DeclSyntaxProtocol,
        in context: some MacroExpansionContext
    ) -> [DeclSyntax] {
        // `@Observable` copies a property's attributes to the storage that it adds.
        let variable = declaration.as(VariableDeclSyntax.self)
        guard variable?.attributes.named("ObservationIgnored") == nil else { return [] }
        var misuses = Misuses()
        let owner = context.lexicalContext.first?.asProtocol((any DeclGroupSyntax).self)
        let isForCase = node.name == "Otherwise" || node.name == "From" && owner?.is(EnumDeclSyntax.self) == true
        if owner?.attributes.named("Mappable") == nil {
            misuses.add("@\(node.name) has an effect only in the declaration of a @Mappable type.", at: node)
        } else if isForCase
            ? !declaration.is(EnumCaseDeclSyntax.self) : variable?.isStored != true
        {
            misuses.add(
                "@\(node.name) is for \(isForCase ? "a case of an enum" : "a stored property that is neither static nor lazy").",
                at: node,
                fix: .removing(node))
        }
        misuses.all.forEach(context.diagnose)
        return []
    }
}
#endif
