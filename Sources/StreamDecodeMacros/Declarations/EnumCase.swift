#if MACROS
import SwiftDiagnostics
import SwiftSyntax

/// A case of an enum.
struct EnumCase {
    enum Payload {
        case empty
        /// The name or tag itself, for the case that takes all others.
        case name
        /// One value that is read from the enum's own.
        case whole
        /// One value under the enum's content, or under the case's name.
        case nested(Property)
        case labelled([Property])
    }

    let name: TokenSyntax
    /// Its place in the declaration.
    let index: Int
    /// What the JSON calls it, as text. The first is written.
    let texts: [String]
    /// The same as code.
    let literals: [String]
    var payload: Payload = .empty
    let isOtherwise: Bool
    let condition: String?
    /// Those of its payload, as they are written.
    let types: [String]

    /// Those that have a path.
    var values: [Property] {
        switch payload {
        case .nested(let value): [value]
        case .labelled(let values): values
        case .empty, .name, .whole: []
        }
    }
}

extension Model {
    /// How an enum shows its case in JSON.
    enum Representation {
        /// By a string, number or Boolean that is the whole value.
        case name
        case rawValue
        case tag(Path)
        /// By the key that holds the payload.
        case key
        case untagged
    }

    private var declaredCases: [EnumCaseDeclSyntax] { members.all(EnumCaseDeclSyntax.self).map(\.node) }

    var representation: Representation {
        if isUntagged { return .untagged }
        if let tag { return .tag(tag) }
        let elements = declaredCases.filter { $0.attributes.named("Otherwise") == nil }.flatMap(\.elements)
        if elements.contains(where: { $0.parameterClause?.parameters.isEmpty == false }) { return .key }
        let hasOtherRawValues = declaredCases.flatMap(\.elements).contains {
            $0.rawValue != nil && $0.rawValue?.value.stringValue == nil
        }
        return inherited.first?.isNumber == true || hasOtherRawValues ? .rawValue : .name
    }

    /// The type of the cases' names: `String`, `Int` or `Bool`.
    var nameType: String {
        let names = declaredCases.compactMap { $0.attributes.named("From")?.argumentList.first?.expression }
        return switch representation {
        case .name, .tag: names.lazy.compactMap(\.typedName).first?.type ?? "String"
        case .rawValue, .key, .untagged: "String"
        }
    }

    func cases(misuses: inout Misuses) -> [EnumCase] {
        var cases: [EnumCase] = []
        for (declaration, condition) in members.all(EnumCaseDeclSyntax.self) {
            let isOtherwise = declaration.attributes.named("Otherwise") != nil
            let given = givenNames(of: declaration, isOtherwise: isOtherwise, misuses: &misuses)
            for element in declaration.elements {
                let texts =
                    given.isEmpty && !isOtherwise ? ownNames(of: element, in: declaration, misuses: &misuses) : given
                var made = EnumCase(
                    name: element.name, index: cases.count, texts: texts,
                    literals: nameType == "String" ? texts.map(\.asLiteral) : texts,
                    isOtherwise: isOtherwise, condition: condition,
                    types: element.parameterClause?.parameters.map(\.type.trimmedDescription) ?? [])
                made.payload = payload(of: element, in: made, misuses: &misuses)
                check(made, among: cases.filter { mayCoexist($0.condition, condition) }, misuses: &misuses)
                cases.append(made)
            }
        }
        return cases
    }

    private func givenNames(of declaration: EnumCaseDeclSyntax, isOtherwise: Bool, misuses: inout Misuses) -> [String] {
        guard let from = declaration.attributes.named("From") else { return [] }
        let names = from.argumentList.map(\.expression)
        if let reason = objection(to: from, on: declaration, isOtherwise: isOtherwise) {
            misuses.add(reason, at: from, fix: .removing(from))
            return []
        }
        guard nameType != "String" else { return names.compactMap { $0.literal(misuses: &misuses) } }
        return names.map { name in
            if name.typedName?.type != nameType {
                misuses.add("Another case is named by \(nameType) literals, so this one must be too.", at: name)
            }
            return name.typedName?.text ?? name.trimmedDescription
        }
    }

    private func objection(to from: AttributeSyntax, on declaration: EnumCaseDeclSyntax, isOtherwise: Bool) -> String? {
        if isOtherwise { return "The @Otherwise case has no name in JSON." }
        if let label = from.argumentList.compactMap(\.label).first { return "A case has no \(label.text)." }
        let isTyped = from.argumentList.first?.expression.typedName != nil
        switch representation {
        case .rawValue: return "This case is its raw value in JSON."
        case .key where isTyped:
            return "A key is a string. To name a case by a number or a Boolean, give the enum a tag."
        case .untagged where isTyped || declaration.elements.contains { $0.parameterClause != nil }:
            return "In an untagged enum only a case without a payload has a name, which is a string."
        default: return nil
        }
    }

    private func ownNames(of element: EnumCaseElementSyntax, in declaration: EnumCaseDeclSyntax, misuses: inout Misuses)
        -> [String]
    {
        switch representation {
        case .rawValue, .untagged: return []
        case .name, .tag, .key: break
        }
        if nameType != "String" {
            if declaration.attributes.named("From") == nil {
                misuses.add(
                    "Another case is named by \(nameType) literals, so \(element.name.bareName) needs @From with one.",
                    at: element.name)
            }
            return []
        }
        if let raw = element.rawValue?.value.stringValue { return [raw] }
        if element.rawValue == nil { checkSpelling(of: element.name, in: declaration, misuses: &misuses) }
        return [spelled(element.name)]
    }

    private func check(_ made: EnumCase, among earlier: [EnumCase], misuses: inout Misuses) {
        if made.isOtherwise, isUntagged {
            misuses.add(
                "An untagged enum has no @Otherwise case. To take any value, end with a case that holds a JSONValue.",
                at: made.name)
        } else if made.isOtherwise, earlier.contains(where: \.isOtherwise) {
            misuses.add("An enum has at most one @Otherwise case.", at: made.name)
        }
        for twin in earlier {
            let pair = "\(twin.name.bareName) and \(made.name.bareName)"
            if let literal = made.literals.first(where: twin.literals.contains) {
                misuses.add("\(pair) are both called \(literal).", at: made.name)
            } else if isUntagged, case .whole = twin.payload, twin.types == ["String"], !made.texts.isEmpty {
                misuses.add(
                    "\(twin.name.bareName) takes every string, so \(made.name.bareName) must come before it.",
                    at: made.name)
            } else if isUntagged, case (.empty, .empty) = (twin.payload, made.payload), twin.texts.isEmpty,
                made.texts.isEmpty
            {
                misuses.add("\(pair) are both null. Give one of them a name with @From.", at: made.name)
            }
        }
    }
}

extension ExprSyntax {
    /// Nil unless it is a number or a Boolean.
    fileprivate var typedName: (type: String, text: String)? {
        self.is(BooleanLiteralExprSyntax.self) ? ("Bool", trimmedDescription) : integerValue.map { ("Int", "\($0)") }
    }
}
#endif
