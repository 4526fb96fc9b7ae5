#if MACROS
import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxMacros

/// A type that has `@Mappable`, and what the attribute says.
struct Model {
    let declaration: any DeclGroupSyntax
    let attribute: AttributeSyntax
    /// Those of the library's protocols that neither the type nor a superclass conforms to yet.
    let lacking: Set<String>
    /// The modifier of generated members, with a space after it.
    let access: String
    private(set) var writes: Bool = true
    private(set) var tag: Path?
    private(set) var content: Path?
    private(set) var isUntagged: Bool = false
    private(set) var writesNulls: Bool = false
    /// Whether no extension can name the type.
    private(set) var isHidden: Bool = false
    private(set) var hasCodableMembers: Bool = false
    private(set) var isSnakeCase: Bool = false

    init(
        _ declaration: some DeclGroupSyntax, attribute: AttributeSyntax, lacking: [TypeSyntax],
        in context: some MacroExpansionContext,
        misuses: inout Misuses
    ) {
        (self.declaration, self.attribute, self.lacking) = (declaration, attribute, Set(lacking.map(\.simpleName)))
        let around = context.lexicalContext.lazy.compactMap { $0.as(ExtensionDeclSyntax.self)?.modifiers }.first
        let modifiers =
            declaration.modifiers.has(.open, .public, .package, .internal, .fileprivate, .private)
            ? declaration.modifiers : around ?? []
        self.access = modifiers.has(.open, .public) ? "public " : modifiers.has(.package) ? "package " : ""

        self.isSnakeCase = attribute.chooses("snakeCase", over: "asWritten", for: "keys", misuses: &misuses)
        self.writesNulls = attribute.chooses("written", over: "omitted", for: "nulls", misuses: &misuses)
        if let writes = attribute.argument("writes") {
            if writes.trimmedDescription != "false" {
                misuses.add(
                    "A type is written by default, so writes: can only be false.", at: writes,
                    fix: .setting("writes", to: nil, in: attribute))
            }
            self.writes = false
        }
        readEnumOptions(misuses: &misuses)
        checkGenericParameters(misuses: &misuses)
        let name = declaration.asProtocol((any NamedDeclSyntax).self)?.name.text
        let isNested = context.lexicalContext.contains { $0.asProtocol((any NamedDeclSyntax).self)?.name.text != name }
        if isNested, let hiding = declaration.modifiers.first(where: { $0.name.tokenKind == .keyword(.private) }) {
            self.isHidden = true
            misuses.add(
                "The macro's extension cannot reach a private type inside another.", at: hiding,
                fix: .replacing(hiding, with: "fileprivate", saying: "Make it fileprivate"))
        }
        let earlier = misuses.all.count
        refuseCodableMembers(misuses: &misuses)
        self.hasCodableMembers = misuses.all.count > earlier
    }

    private mutating func readEnumOptions(misuses: inout Misuses) {
        func path(_ label: String) -> (path: Path, node: ExprSyntax)? {
            guard let node = attribute.argument(label), !node.isNil, let text = node.literal(misuses: &misuses),
                let path = Path(parsing: text, at: node, misuses: &misuses)
            else { return nil }
            if !declaration.is(EnumDeclSyntax.self) { misuses.add("Only an enum has a \(label).", at: node) }
            if path.steps.isEmpty { misuses.add("The \(label) needs a key or a path.", at: node) }
            return path.steps.isEmpty ? nil : (path, node)
        }
        let (tag, content) = (path("tag"), path("content"))
        if let content, tag == nil {
            misuses.add(
                "The content stands beside a tag, so the enum needs one.", at: content.node,
                fix: .setting("tag", to: "type".asLiteral, in: attribute))
        }
        if let tag, let content, tag.path.overlaps(content.path) {
            misuses.add("The tag and the content cannot both be written there.", at: content.node)
        }
        if let node = attribute.argument("untagged"), node.trimmedDescription != "false" {
            if node.trimmedDescription != "true" { misuses.add("A macro can read only true or false here.", at: node) }
            if !declaration.is(EnumDeclSyntax.self) { misuses.add("Only an enum can be untagged.", at: node) }
            if tag != nil {
                misuses.add("An untagged enum has no tag.", at: node, fix: .setting("untagged", to: nil, in: attribute))
            }
            self.isUntagged = true
        }
        (self.tag, self.content) = (tag?.path, content?.path)
    }

    /// The compiler's own error for a parameter that cannot be written would point into generated code.
    private mutating func checkGenericParameters(misuses: inout Misuses) {
        guard writes, let generic = declaration.asProtocol((any WithGenericParametersSyntax).self) else { return }
        let requirements = generic.genericWhereClause?.requirements.compactMap {
            $0.requirement.as(ConformanceRequirementSyntax.self)
        }
        let stored = members.all(VariableDeclSyntax.self).map(\.node).filter {
            $0.isStored && $0.attributes.named("Unmapped") == nil
        }
        let payloads = members.all(EnumCaseDeclSyntax.self).flatMap(\.node.elements).flatMap {
            $0.parameterClause?.parameters ?? []
        }
        let used = (stored.flatMap(\.bindings).compactMap(\.typeAnnotation?.type) + payloads.map(\.type)).map(
            \.elementName)
        for parameter in generic.genericParameterClause?.parameters ?? [] where used.contains(parameter.name.text) {
            let own = (requirements ?? []).filter { $0.leftType.trimmedDescription == parameter.name.text }.map(
                \.rightType)
            let protocols = Set(([parameter.inheritedType].compactMap(\.self) + own).flatMap(\.protocolNames))
            let others = protocols.subtracting(["Sendable", "Equatable", "Hashable", "Comparable", "Identifiable"])
            guard !others.isEmpty, others.isSubset(of: ["Decodable", "Mappable"]) else { continue }
            misuses.add(
                "\(parameter.name.text) can be read but not written. Make it Codable, or add writes: false.",
                at: parameter,
                fix: .setting("writes", to: "false", in: attribute))
            self.writes = false
            return
        }
    }

    /// The library would pass over them, and Foundation over all but these.
    private func refuseCodableMembers(misuses: inout Misuses) {
        for (keys, _) in members.all(EnumDeclSyntax.self) where keys.name.text == "CodingKeys" {
            misuses.add("@Mappable does not use CodingKeys. Use @From and @Unmapped.", at: keys.name)
        }
        func takes(_ type: String, _ signature: FunctionSignatureSyntax) -> Bool {
            signature.parameterClause.parameters.map {
                ($0.type.as(SomeOrAnyTypeSyntax.self)?.constraint ?? $0.type).simpleName
            } == [type]
        }
        for (reader, _) in members.all(InitializerDeclSyntax.self) where takes("Decoder", reader.signature) {
            misuses.add("A Mappable is read without init(from:). Remove it, or the macro.", at: reader.initKeyword)
        }
        for (writer, _) in members.all(FunctionDeclSyntax.self)
        where writes && writer.name.text == "encode" && takes("Encoder", writer.signature) {
            misuses.add(
                "This type is written without encode(to:). Remove it, or add writes: false.", at: writer.name)
        }
    }

    var members: MemberBlockItemListSyntax { declaration.memberBlock.members }
    var inherited: [TypeSyntax] { declaration.inheritanceClause?.inheritedTypes.map(\.type) ?? [] }

    /// A macro cannot see a superclass, but it learns which conformances a class has without declaring them.
    func inherits(_ name: String) -> Bool {
        declaration.is(ClassDeclSyntax.self) && !lacking.contains(name) && !inherited.isEmpty
            && !inherited.contains {
                $0.simpleName == name || $0.simpleName == "ReversibleMappable" && name == "Mappable"
            }
    }

    /// A name of Swift as the JSON has it.
    func spelled(_ name: TokenSyntax) -> String { isSnakeCase ? name.bareName.snakeCased : name.bareName }

    var isType: Bool { [.structDecl, .classDecl, .enumDecl].contains(declaration.kind) }

    /// The members that the macro writes.
    func code(misuses: inout Misuses) -> [String] {
        if declaration.is(StructDeclSyntax.self) { return structCode(properties(misuses: &misuses)) + codableCode }
        if declaration.is(ClassDeclSyntax.self) {
            return classCode(properties(misuses: &misuses), misuses: &misuses) + codableCode
        }
        if declaration.is(EnumDeclSyntax.self) {
            let cases = cases(misuses: &misuses)
            // The build fails anyway, and code for a misused case would only add errors.
            return (misuses.all.isEmpty ? enumCode(cases) : code(mapping: "Swift.fatalError()", writer: []))
                + codableCode
        }
        misuses.add("@Mappable is for a struct, a class or an enum.", at: attribute, fix: .removing(attribute))
        return []
    }
}
#endif
