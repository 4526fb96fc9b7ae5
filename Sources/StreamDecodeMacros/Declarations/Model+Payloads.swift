#if MACROS
import SwiftDiagnostics
import SwiftSyntax

// Where the values of a case are in JSON.
extension Model {
    func payload(of element: EnumCaseElementSyntax, in item: EnumCase, misuses: inout Misuses) -> EnumCase.Payload {
        guard let parameters = element.parameterClause?.parameters, let first = parameters.first else { return .empty }
        let labels = parameters.compactMap { $0.firstName?.tokenKind == .wildcard ? nil : $0.firstName }
        let isLone = parameters.count == 1 && labels.isEmpty
        if item.isOtherwise, isLone, first.type.simpleName == nameType, !isUntagged { return .name }
        if item.isOtherwise, case .name = representation {
            misuses.add("Without a tag, the @Otherwise case holds one \(nameType) or nothing.", at: element)
            return .whole
        }
        let containers = item.isOtherwise ? [] : containers(of: item)
        if containers.isEmpty, let tag, tag.firstKey == nil, !item.isOtherwise {
            misuses.add(
                "The tag is in an array, so the payload needs a place there too. Add content:, such as \"[1]\".",
                at: element)
        }
        if isLone { return payload(lone: first, of: item, in: containers, misuses: &misuses) }
        guard labels.count == parameters.count, !item.isOtherwise else {
            misuses.add(
                item.isOtherwise
                    ? "The @Otherwise case holds one value without a label, or nothing."
                    : "Give each of these values a label, which is its key.", at: parameters)
            return .whole
        }
        var values: [Property] = []
        for (label, parameter) in zip(labels, parameters) {
            let key = Path(key: spelled(label))
            // A label could hide `map`.
            var value = value(
                parameter, as: "value\(values.count + 1)", named: label,
                at: containers.isEmpty ? [key] : containers.map { $0.appending(key) })
            value.opensPath = !containers.isEmpty && values.isEmpty
            checkSpelling(of: label, in: nil, misuses: &misuses)
            checkKey(of: value, among: values, misuses: &misuses)
            values.append(value)
        }
        return .labelled(values)
    }

    /// The paths that a case's payload may be under. There are none if it has the enum's own value.
    private func containers(of item: EnumCase) -> [Path] {
        if case .key = representation { item.texts.map(Path.init(key:)) } else { content.map { [$0] } ?? [] }
    }

    private func payload(
        lone parameter: EnumCaseParameterSyntax, of item: EnumCase, in containers: [Path], misuses: inout Misuses
    ) -> EnumCase.Payload {
        guard containers.isEmpty else {
            var value = value(parameter, as: "payload", named: item.name, at: containers)
            // Without its key the case would be lost.
            if content == nil { value.nulls = (true, parameter.type.isWrittenAsOptional) }
            return .nested(value)
        }
        let type = parameter.type
        let isItself = ["Self", declaration.as(EnumDeclSyntax.self)?.name.text].contains(type.simpleName)
        if isUntagged, isItself {
            misuses.add(
                "This case would read the same value again without end. Give it a label, which is its key.",
                at: parameter)
        }
        guard !isUntagged,
            isItself || type.isNumber || type.is(ArrayTypeSyntax.self) || ["String", "Bool"].contains(type.simpleName)
        else {
            return .whole
        }
        if item.isOtherwise {
            misuses.add(
                "The @Otherwise case holds its name, of type \(nameType), or the whole value, as a RawJSON does.",
                at: parameter)
        } else {
            misuses.add(
                "\(type.trimmed) \(isItself ? "would put a second tag" : "has no keys to put") beside the tag. Give it a label, which is its key.",
                at: parameter, fix: .replacing(parameter, with: "value: \(type.trimmed)", saying: "Add a label"))
        }
        return .whole
    }

    private func value(
        _ parameter: EnumCaseParameterSyntax, as variable: String, named name: TokenSyntax, at paths: [Path]
    ) -> Property {
        var value = Property(name: name, value: variable, stored: variable, paths: paths)
        if let given = parameter.defaultValue?.value, !given.isNil {
            value.fallback = .expression(given.trimmedDescription)
        }
        if writesNulls { value.writeNulls(of: parameter.type) }
        return value
    }
}
#endif
