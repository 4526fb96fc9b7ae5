#if MACROS
import SwiftDiagnostics
import SwiftSyntax

/// A case of an enum.
struct EnumCase {
    enum Payload {
        case empty
        /// The name or tag itself, for the case that takes all others.
        case text
        /// A value whose keys lie beside the tag.
        case model
        case labelled([Property])
    }

    let name: TokenSyntax
    /// What the JSON calls it. The first is written.
    let texts: [String]
    let payload: Payload
    let isOtherwise: Bool
    let condition: String?
}

extension Model {
    /// Whether the enum is its raw value in JSON, since that is no string.
    var isReadAsRawValue: Bool {
        tag == nil
            && (inherited.first?.isNumber == true
                || members.all(EnumCaseDeclSyntax.self).flatMap(\.node.elements).contains {
                    $0.rawValue != nil && $0.rawValue?.value.stringValue == nil
                })
    }

    func cases(misuses: inout Misuses) -> [EnumCase] {
        var cases: [EnumCase] = []
        for (declaration, condition) in members.all(EnumCaseDeclSyntax.self) {
            let (from, isOtherwise) = (
                declaration.attributes.named("From"), declaration.attributes.named("Otherwise") != nil
            )
            let given = from?.literals(misuses: &misuses).map(\.text) ?? []
            if let from, isReadAsRawValue || isOtherwise || from.argument("default") != nil {
                let reason =
                    isOtherwise
                    ? "The @Otherwise case has no name in JSON."
                    : isReadAsRawValue ? "This case is its raw value in JSON." : "A case has no default."
                misuses.add(reason, at: from, fix: .removing(from))
            }
            for element in declaration.elements {
                let texts =
                    isOtherwise
                    ? [] : given.isEmpty ? [element.rawValue?.value.stringValue ?? spelled(element.name)] : given
                if given.isEmpty, !isOtherwise, element.rawValue == nil, !isReadAsRawValue {
                    checkSpelling(of: element.name, in: declaration, misuses: &misuses)
                }
                let made = EnumCase(
                    name: element.name, texts: texts,
                    payload: payload(of: element, isOtherwise: isOtherwise, misuses: &misuses),
                    isOtherwise: isOtherwise, condition: condition)
                check(made, among: cases.filter { mayCoexist($0.condition, condition) }, misuses: &misuses)
                cases.append(made)
            }
        }
        return cases
    }

    private func check(_ made: EnumCase, among earlier: [EnumCase], misuses: inout Misuses) {
        if made.isOtherwise, earlier.contains(where: \.isOtherwise) {
            misuses.add("An enum has at most one @Otherwise case.", at: made.name)
        }
        for twin in earlier where !isReadAsRawValue {
            guard let text = made.texts.first(where: twin.texts.contains) else { continue }
            misuses.add(
                "\(twin.name.bareName) and \(made.name.bareName) are both called \(text.asLiteral).", at: made.name)
        }
    }

    private func payload(of element: EnumCaseElementSyntax, isOtherwise: Bool, misuses: inout Misuses)
        -> EnumCase.Payload
    {
        guard let parameters = element.parameterClause?.parameters, let first = parameters.first else { return .empty }
        let labels = parameters.compactMap { $0.firstName?.tokenKind == .wildcard ? nil : $0.firstName }
        let isLone = parameters.count == 1 && labels.isEmpty
        if isOtherwise, isLone, first.type.simpleName == "String" { return .text }
        if tag == nil, attribute.argument("tag")?.isNil != false {
            let message =
                isOtherwise
                ? "Without a tag, the @Otherwise case holds one String or nothing."
                : "An enum with payloads needs a tag: the key whose value names the case."
            misuses.add(
                message, at: element, fix: isOtherwise ? nil : .setting("tag", to: "type".asLiteral, in: attribute))
        }
        let isItself = ["Self", declaration.as(EnumDeclSyntax.self)?.name.text].contains(first.type.simpleName)
        if isLone,
            isItself || first.type.isNumber || first.type.is(ArrayTypeSyntax.self)
                || ["String", "Bool"].contains(first.type.simpleName)
        {
            let fault = isItself ? "would put a second tag" : "has no keys to put"
            misuses.add(
                "\(first.type.trimmed) \(fault) beside the tag. Give it a label, which is its key.", at: first,
                fix: .replacing(first, with: "value: \(first.type.trimmed)", saying: "Add a label"))
        }
        if isLone { return .model }
        guard labels.count == parameters.count, !isOtherwise else {
            misuses.add(
                isOtherwise
                    ? "The @Otherwise case holds one value without a label, or nothing."
                    : "Give each of these values a label, which is its key.", at: parameters)
            return .model
        }
        var values: [Property] = []
        for (label, parameter) in zip(labels, parameters) {
            // A label could hide `map`.
            let variable = "value\(values.count + 1)"
            var value = Property(name: label, value: variable, stored: variable, paths: [Path(key: spelled(label))])
            if let given = parameter.defaultValue?.value, !given.isNil {
                value.fallback = .expression(given.trimmedDescription)
            }
            checkSpelling(of: label, in: nil, misuses: &misuses)
            checkKey(of: value, among: values, misuses: &misuses)
            values.append(value)
        }
        return .labelled(values)
    }
}
#endif
