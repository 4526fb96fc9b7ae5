#if !MACROS
/// SwiftPM builds every target of the root package, also without the trait that brings swift-syntax.
@main
enum Plugin {
    static func main() {}
}
#elseif TOOLCHAIN_SYNTAX
@_spi(PluginMessage) import SwiftCompilerPluginMessageHandling
import SwiftSyntaxMacros

/// The toolchain's own swift-syntax has no `SwiftCompilerPlugin`.
@main
struct Plugin: PluginProvider {
    static func main() throws {
        try CompilerPluginMessageListener(connection: StandardIOMessageConnection(), provider: Plugin()).main()
    }

    func resolveMacro(moduleName: String, typeName: String) -> any Macro.Type {
        typeName == "MappableMacro" ? MappableMacro.self : MarkerMacro.self
    }
}
#else
import SwiftCompilerPlugin
import SwiftSyntaxMacros

@main
struct Plugin: CompilerPlugin {
    let providingMacros: [any Macro.Type] = [MappableMacro.self, MarkerMacro.self]
}
#endif
