#if MACROS
import SwiftDiagnostics
import SwiftSyntax

/// A stored property, or a labelled value of a case's payload.
struct Property {
    enum Default {
        /// Nothing, or nil for an optional.
        case implicit
        /// The initialiser starts with it.
        case initialValue
        case expression(String)
    }

    let name: TokenSyntax
    /// The code for its value, and for what is read and written, which differ for a property wrapper.
    var value: String
    var stored: String
    /// The first is written.
    var paths: [Path]
    var fallback: Default = .implicit
    /// Whether it has one of the library's wrappers, which would write null for nil.
    var hasOwnWrapper: Bool = false
    /// The value of a `let`, which the JSON may only repeat.
    var constant: ExprSyntax?
    /// The value of a constant that is surely a `String`.
    var constantText: String?
    var condition: String?
    /// Whether it has a global actor of its own, so that no key path can lead to it.
    var isIsolated: Bool = false
    /// The code for the strategy of its dates.
    var dates: String?
    /// Whether its nil is written as null, and whether its type is spelled as an optional.
    var nulls: (areWritten: Bool, isOptional: Bool) = (false, false)
    /// Whether the containers on its path are written even if it is nil.
    var opensPath: Bool = false
    /// For the tag of an enum: the code for the names of its case.
    var tagNames: String?

    var isConstant: Bool { constant != nil }

    /// The outer nil of a `String??` is an absent key, and a flattened nil has no key.
    mutating func writeNulls(of type: TypeSyntax?) {
        nulls = (type?.isWrittenAsDoubleOptional != true && !paths[0].steps.isEmpty, type?.isWrittenAsOptional == true)
    }
}

extension Model {
    /// Attributes that leave a property's storage as it is, or whose wrapper cannot be decoded.
    private static var transparentAttributes: Set<String> {
        [
            "From", "Unmapped", "ObservationIgnored", "ObservationTracked", "Published", "MainActor", "NSCopying",
            "IBInspectable",
        ]
    }

    func properties(misuses: inout Misuses) -> [Property] {
        var (properties, dictionaries) = ([Property](), [Property]())
        for (variable, condition) in members.all(VariableDeclSyntax.self) where variable.isStored {
            for binding in variable.bindings {
                guard var property = property(binding, of: variable, misuses: &misuses) else { continue }
                property.condition = condition
                checkKey(of: property, among: properties, misuses: &misuses)
                if writes, property.paths[0].steps.isEmpty, binding.typeAnnotation?.type.isDictionary == true {
                    if let first = dictionaries.first(where: { mayCoexist($0.condition, condition) }) {
                        misuses.add(
                            "\(first.name.bareName) takes the rest of the keys already, so both would get them.",
                            at: property.name)
                    }
                    dictionaries.append(property)
                }
                properties.append(property)
            }
        }
        return properties
    }

    func checkKey(of property: Property, among earlier: [Property], misuses: inout Misuses) {
        let path = property.paths[0]
        guard writes, !path.steps.isEmpty else { return }
        for twin in earlier where !twin.paths[0].steps.isEmpty && mayCoexist(twin.condition, property.condition) {
            let (outer, inner) =
                twin.paths[0].steps.count <= path.steps.count ? (twin.paths[0], path) : (path, twin.paths[0])
            guard inner.steps.starts(with: outer.steps) else { continue }
            let cure =
                inner.steps == outer.steps
                ? "Give one of them another key" : "Move \(inner.text.asLiteral) into the type of the other"
            return misuses.add(
                "\(twin.name.bareName) and \(property.name.bareName) both write \(outer.text.asLiteral). \(cure), or add writes: false.",
                at: property.name)
        }
    }

    /// Of two conditions that differ, either may rule the other out.
    func mayCoexist(_ one: String?, _ other: String?) -> Bool { one == nil || other == nil || one == other }

    private func property(_ binding: PatternBindingSyntax, of variable: VariableDeclSyntax, misuses: inout Misuses)
        -> Property?
    {
        let (from, initialValue) = (variable.attributes.named("From"), binding.initializer?.value)
        guard variable.attributes.named("Unmapped") == nil else {
            checkUnmapped(binding, of: variable, misuses: &misuses)
            return nil
        }
        let isConstant = variable.isConstant && initialValue != nil
        guard !isConstant || isMapped(constant: binding, of: variable, misuses: &misuses) else { return nil }
        guard let name = binding.pattern.as(IdentifierPatternSyntax.self)?.identifier.trimmed else {
            misuses.add("Declare each of these properties by itself.", at: binding.pattern)
            return nil
        }
        let paths = from.map { Self.paths(in: $0, misuses: &misuses) } ?? []
        var property = Property(
            name: binding.pattern.cast(IdentifierPatternSyntax.self).identifier, value: "self.\(name)",
            stored: "self.\(name)",
            paths: paths.isEmpty ? [Path(key: spelled(name))] : paths, constant: isConstant ? initialValue : nil)
        if isConstant, variable.attributes.all.count == 1,
            binding.typeAnnotation?.type.simpleName ?? "String" == "String"
        {
            property.constantText = initialValue?.stringValue
        }
        if paths.isEmpty { checkSpelling(of: property.name, in: variable, misuses: &misuses) }
        if let dates = from?.argument("date"), !dates.isNil { property.dates = dates.trimmedDescription }
        if writesNulls { property.writeNulls(of: binding.typeAnnotation?.type) }

        let wrapper = variable.attributes.all.first {
            $0.name.first?.isUppercase == true && !Self.transparentAttributes.contains($0.name)
        }
        // Until the object is whole, only the storage behind an observed property can be changed.
        let isObserved =
            declaration.attributes.named("Observable") != nil && !variable.isConstant
            && variable.attributes.named("ObservationIgnored") == nil
        if wrapper != nil || isObserved { property.stored = "self._\(name.bareName)" }
        property.isIsolated = variable.attributes.all.contains { $0.name.hasSuffix("Actor") }
        property.hasOwnWrapper = wrapper?.name == "Lenient" || wrapper?.name == "Transformed"

        if let initialValue, !initialValue.isNil {
            property.fallback =
                variable.attributes.named("Published") == nil
                ? .initialValue : .expression(initialValue.trimmedDescription)
        }
        if wrapper?.argument("wrappedValue") != nil { property.fallback = .initialValue }
        if let given = from?.argument("default") {
            if initialValue != nil {
                misuses.add("\(name.bareName) has two defaults: this one and its initial value.", at: given)
            }
            let code = given.trimmedDescription
            if !given.isNil { property.fallback = .expression(wrapper == nil ? code : ".init(wrappedValue: \(code))") }
        }
        return property
    }

    private static func paths(in from: AttributeSyntax, misuses: inout Misuses) -> [Path] {
        if let key = from.argument("key") { return key.literal(misuses: &misuses).map { [Path(key: $0)] } ?? [] }
        return from.literals(misuses: &misuses).compactMap { Path(parsing: $0.text, at: $0.node, misuses: &misuses) }
    }

    /// `Codable` writes a `let` that has a value, so one that looks like data must say whether it is.
    private func isMapped(
        constant binding: PatternBindingSyntax, of variable: VariableDeclSyntax, misuses: inout Misuses
    )
        -> Bool
    {
        let (isMarked, isLiteral) = (
            variable.attributes.named("From") != nil, binding.initializer?.value.isLiteralOrCase == true
        )
        if isMarked, !isLiteral {
            misuses.add(
                "A let that has a value cannot be read. Make it a var, or move the value to @From(default:).",
                at: binding,
                fix: .replacing(variable.bindingSpecifier, with: "var", saying: "Make it a var"))
        } else if !isMarked, isLiteral, writes {
            misuses.add(
                "Say whether \(binding.pattern.trimmed) is a constant of the JSON, which is written and checked, or no part of it.",
                at: binding, fix: .adding("@From", to: variable), .adding("@Unmapped", to: variable))
        }
        return isMarked && isLiteral
    }

    private func checkUnmapped(_ binding: PatternBindingSyntax, of variable: VariableDeclSyntax, misuses: inout Misuses)
    {
        if let from = variable.attributes.named("From") {
            misuses.add("A property cannot be both @Unmapped and @From.", at: from)
        }
        guard !variable.startsWithValue(binding) else { return }
        let fix: FixIt? =
            binding.typeAnnotation?.type.isWrittenAsOptional == true
            ? .replacing(binding, with: "\(binding.trimmed) = nil", saying: "Start it as nil") : nil
        misuses.add("\(binding.pattern.trimmed) is not read, so it needs an initial value.", at: binding, fix: fix)
    }
}

extension VariableDeclSyntax {
    var isConstant: Bool { bindingSpecifier.tokenKind == .keyword(.let) }

    /// Whether an initialiser need not set it.
    func startsWithValue(_ binding: PatternBindingSyntax) -> Bool {
        // In `var a, b: Int?` the type comes later.
        let type = bindings.drop { $0 != binding }.lazy.compactMap(\.typeAnnotation).first?.type
        return binding.initializer != nil || !isConstant && type?.isWrittenAsOptional == true
            || attributes.all.contains { $0.argument("wrappedValue") != nil }
    }
}
#endif
