#if MACROS
import SwiftParser
import SwiftSyntax

extension AttributeListSyntax {
    var all: [AttributeSyntax] { compactMap { $0.as(AttributeSyntax.self) } }

    func named(_ name: String) -> AttributeSyntax? { all.first { $0.name == name } }
}

extension AttributeSyntax {
    var name: String { attributeName.simpleName }
    var argumentList: [LabeledExprSyntax] { Array(arguments?.as(LabeledExprListSyntax.self) ?? []) }

    func argument(_ label: String) -> ExprSyntax? { argumentList.first { $0.label?.text == label }?.expression }

    /// Whether an argument is one case of an enum and not the other, which is the default.
    func chooses(_ name: String, over usual: String, for label: String, misuses: inout Misuses) -> Bool {
        guard let node = argument(label) else { return false }
        let given = node.as(MemberAccessExprSyntax.self)?.declName.baseName.text
        if given != name, given != usual { misuses.add("A macro can read only .\(name) or .\(usual) here.", at: node) }
        return given == name
    }

    /// The arguments without a label, each with its text.
    func literals(misuses: inout Misuses) -> [(text: String, node: ExprSyntax)] {
        argumentList.filter { $0.label == nil }.map(\.expression).compactMap { node in
            node.literal(misuses: &misuses).map { ($0, node) }
        }
    }
}

extension TypeSyntax {
    /// Without a module, attributes or generic arguments.
    var simpleName: String {
        self.as(IdentifierTypeSyntax.self)?.name.text ?? self.as(MemberTypeSyntax.self)?.name.text
            ?? self.as(AttributedTypeSyntax.self)?.baseType.simpleName ?? ""
    }

    var isWrittenAsOptional: Bool {
        self.is(OptionalTypeSyntax.self) || self.is(ImplicitlyUnwrappedOptionalTypeSyntax.self)
    }

    var isWrittenAsDoubleOptional: Bool { self.as(OptionalTypeSyntax.self)?.wrappedType.isWrittenAsOptional == true }

    var isDictionary: Bool {
        self.as(OptionalTypeSyntax.self)?.wrappedType.isDictionary
            ?? (self.is(DictionaryTypeSyntax.self) || simpleName == "OrderedEntries")
    }

    /// The name of the type inside any optionals, arrays and dictionaries.
    var elementName: String {
        let inner =
            self.as(OptionalTypeSyntax.self)?.wrappedType ?? self.as(ArrayTypeSyntax.self)?.element
            ?? self.as(DictionaryTypeSyntax.self)?.value
        return inner?.elementName ?? trimmedDescription
    }

    /// The names on either side of each `&`.
    var protocolNames: [String] { self.as(CompositionTypeSyntax.self)?.elements.map(\.type.simpleName) ?? [simpleName] }

    var isNumber: Bool {
        ["Double", "Float", "CGFloat"].contains(simpleName)
            || ["", "8", "16", "32", "64", "128"].contains { ["Int\($0)", "UInt\($0)"].contains(simpleName) }
    }
}

extension ExprSyntax {
    var stringValue: String? { self.as(StringLiteralExprSyntax.self)?.representedLiteralValue }
    var integerValue: Int? {
        guard let signed = self.as(PrefixOperatorExprSyntax.self) else {
            return self.as(IntegerLiteralExprSyntax.self)?.representedLiteralValue
        }
        return signed.operator.text == "-" ? signed.expression.integerValue.map(-) : nil
    }

    var isNil: Bool { self.is(NilLiteralExprSyntax.self) }

    /// Whether it spells out a value, such as `"Feature"`, `-1`, `[1, 2]`, `.point` or `Kind.point`.
    var isLiteralOrCase: Bool {
        switch self.as(ExprSyntaxEnum.self) {
        case .integerLiteralExpr, .floatLiteralExpr, .booleanLiteralExpr, .nilLiteralExpr: true
        case .prefixOperatorExpr(let signed): signed.expression.isLiteralOrCase
        case .arrayExpr(let array): array.elements.allSatisfy(\.expression.isLiteralOrCase)
        case .dictionaryExpr(let dictionary):
            dictionary.content.as(DictionaryElementListSyntax.self)?.allSatisfy {
                $0.key.isLiteralOrCase && $0.value.isLiteralOrCase
            } ?? true
        case .tupleExpr(let tuple): tuple.elements.count == 1 && tuple.elements.allSatisfy(\.expression.isLiteralOrCase)
        case .sequenceExpr(let cast):
            cast.elements.count == 3 && cast.elements.contains { $0.is(UnresolvedAsExprSyntax.self) }
                && cast.elements.first?.isLiteralOrCase == true
        // The time looks like a case, and is another in each instance.
        case .memberAccessExpr(let member): member.declName.baseName.text != "now" && member.base?.namesType ?? true
        default: stringValue != nil
        }
    }

    private var namesType: Bool {
        let name = self.as(DeclReferenceExprSyntax.self) ?? self.as(MemberAccessExprSyntax.self)?.declName
        return name?.baseName.text.first?.isUppercase == true
    }

    func literal(misuses: inout Misuses) -> String? {
        if stringValue == nil {
            misuses.add("A macro can read only a string literal, without interpolation.", at: self)
        }
        return stringValue
    }
}

extension DeclModifierListSyntax {
    func has(_ keywords: Keyword...) -> Bool {
        contains { modifier in modifier.detail == nil && keywords.contains { modifier.name.tokenKind == .keyword($0) } }
    }
}

extension VariableDeclSyntax {
    /// Whether an initialiser has to set it, or may.
    var isStored: Bool {
        !modifiers.has(.static, .class, .lazy, .override)
            && bindings.allSatisfy { binding in
                guard let block = binding.accessorBlock else { return true }
                guard case .accessors(let accessors) = block.accessors else { return false }
                return accessors.allSatisfy { ["willSet", "didSet"].contains($0.accessorSpecifier.text) }
            }
    }
}

extension TokenSyntax {
    /// Without backquotes.
    var bareName: String { identifier?.name ?? text }

    /// In a call, the compiler warns about backquotes around a keyword.
    var asLabel: String { bareName.allSatisfy(\.isLetter) && bareName != "inout" ? bareName : trimmedDescription }
}

extension MemberBlockItemListSyntax {
    /// The declarations of one kind, each with the condition of the `#if` clauses around it.
    func all<Declaration: DeclSyntaxProtocol>(_ kind: Declaration.Type, if outer: [String] = []) -> [(
        node: Declaration, condition: String?
    )] {
        flatMap { member in
            guard let clauses = member.decl.as(IfConfigDeclSyntax.self)?.clauses else {
                return member.decl.as(kind).map { [($0, outer.isEmpty ? nil : outer.joined(separator: " && "))] } ?? []
            }
            var earlier = outer
            return clauses.flatMap { clause in
                let own = clause.condition.map { ["(\($0.trimmed))"] } ?? []
                defer { earlier += own.map { "!" + $0 } }
                return clause.elements?.as(MemberBlockItemListSyntax.self)?.all(kind, if: earlier + own) ?? []
            }
        }
    }
}
#endif
