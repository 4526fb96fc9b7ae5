#if MACROS
import SwiftSyntax

// The code for an enum.
extension Model {
    private static var refusal: String { "throw map._refusal(ofUnknown: self)" }

    func enumCode(_ cases: [EnumCase]) -> [String] {
        if let tag { return code(of: cases, taggedBy: tag) }
        return isReadAsRawValue
            ? rawValueCode(otherwise: cases.first(where: \.isOtherwise)) : namedCode(of: cases)
    }

    /// The library reads a raw value by itself.
    private func rawValueCode(otherwise: EnumCase?) -> [String] {
        // One that writes itself must not be passed over.
        let writesItself = members.all(FunctionDeclSyntax.self).contains { $0.node.name.text == "write" }
        let direct = code(
            outline: { ["outline.begin(scalar: Self.self, form: .\($0))"] },
            direct: writesItself
                ? nil
                : DirectCode(
                    rawValue: "rawValue",
                    refusal: otherwise.map { ["if case .\($0.name.trimmed) = self { return false }"] } ?? []))
        let writer = #"try map.write(rawValue, to: "")"#
        guard let otherwise else {
            return direct + (writes && !writesItself ? [block("\(access)func \(Self.writeSignature)", [writer])] : [])
        }
        return direct
            + code(
                mapping: #"self = Self(rawValue: try map.from("")) ?? Self.\#(otherwise.name.trimmed)"#,
                writer: [
                    "if case .\(otherwise.name.trimmed) = self { \(Self.refusal) }", writer,
                ])
    }

    private func namedCode(of cases: [EnumCase]) -> [String] {
        let mapping = code(
            mapping: "try self.init(_nameIn: map)", writer: ["try map._write(nameOf: self)"])
        let reader = readingSwitch(over: "name", cases, refusal: "return nil") {
            if case .text = $0.payload { "(name)" } else { "" }
        }
        let names = cases.map { item in
            guard case .text = item.payload else {
                return item.clause("case .\(item.name.trimmed)", [item.texts.first?.asLiteral ?? "nil"])
            }
            return item.clause(
                "case .\(item.name.trimmed)(let name)",
                ["if case .\(item.name.trimmed)? = Self(_name: name) { name } else { nil }"])
        }
        let mayHideRawType =
            inherited.first.map { $0.simpleName != "String" } == true
            && cases.allSatisfy { $0.isOtherwise || $0.texts == [spelled($0.name)] }
        return mapping + [
            flag("_hasNamedCases"),
            block(
                "\(access)init?(_name name: Swift.String)",
                (mayHideRawType ? ["Self._writeTheRawTypeWithoutItsAlias()"] : []) + [reader]),
        ] + (writes ? [block("\(access)var _name: Swift.String?", [block("switch self", names, indents: false)])] : [])
    }

    private func code(of cases: [EnumCase], taggedBy tag: Path) -> [String] {
        var calls = ReaderCalls()
        let readTag = [
            "let tag: Swift.String",
            "do { tag = \(calls.read([tag])) } catch { tag = try reader.tag(at: \(tag.text.asLiteral), refusedWith: error) }",
        ]
        let refusal = "throw try reader.unknownTag(at: \(tag.text.asLiteral), of: Self.self)"
        let reader = readingSwitch(over: "tag", cases, refusal: refusal) { item in
            var calls = calls
            switch item.payload {
            case .empty: return ""
            case .text: return "(tag)"
            case .model where item.isOtherwise: return "(\(calls.read([Path(text: "", steps: [])])))"
            case .model: return "(try reader.read(besideTag: \((tag.key ?? "").asLiteral)))"
            case .labelled(let values):
                return "("
                    + values.map { "\($0.name.asLabel): \(calls.read($0.paths, default: $0.fallback))" }.joined(
                        separator: ", ") + ")"
            }
        }
        return code(
            reader: readTag + [reader],
            writer: [
                block("switch self", cases.map { writingClause(for: $0, among: cases, tag: tag) }, indents: false)
            ])
            + code(
                outline: {
                    ["outline.begin(Self.self, tag: \(tag.text.asLiteral), form: .\($0))"] + cases.compactMap(\.outline)
                },
                direct: DirectCode(cases, tag: tag))
    }

    /// - Parameter payload: The code that follows the name of a case.
    private func readingSwitch(over text: String, _ cases: [EnumCase], refusal: String, payload: (EnumCase) -> String)
        -> String
    {
        func making(_ item: EnumCase) -> String { "self = .\(item.name.trimmed)\(payload(item))" }
        let named = cases.filter { !$0.isOtherwise }.map {
            $0.clause("case " + $0.texts.map(\.asLiteral).joined(separator: ", "), [making($0)])
        }
        let otherwise = cases.first(where: \.isOtherwise).map { item in
            item.condition.map { "#if \($0)\n\(making(item))\n#else\n\(refusal)\n#endif" } ?? making(item)
        }
        return block("switch \(text)", named + ["default:\n" + indented([otherwise ?? refusal])], indents: false)
    }

    private func writingClause(for item: EnumCase, among cases: [EnumCase], tag: Path) -> String {
        let (pattern, text, key) = (
            "case .\(item.name.trimmed)", item.texts.first?.asLiteral, (tag.key ?? "").asLiteral
        )
        let (tagging, otherNames) = (
            "try map._write(tag: \(item.texts.asLiteral), to: \(key)",
            "(\(cases.flatMap(\.texts).asLiteral) as [Swift.String])"
        )
        switch item.payload {
        case .empty: return item.clause(pattern, [text.map(tag.write) ?? Self.refusal])
        case .text:
            return item.clause(
                "\(pattern)(let tag)", ["if \(otherNames).contains(tag) { \(Self.refusal) }", tag.write("tag")])
        case .model:
            let writing =
                item.isOtherwise
                ? "try map._write(whole: payload, tagAt: \(key)) { !\(otherNames).contains($0) }"
                : block("\(tagging), of: payload)", [#"try map.write(payload, to: "")"#], taking: "map")
            return item.clause("\(pattern)(let payload)", [writing])
        case .labelled(let values):
            let hasTag = values.contains { $0.paths[0].steps == tag.steps }
            return item.clause(
                "\(pattern)(\(values.bindings))",
                hasTag ? [block(tagging + ")", values.writer, taking: "map")] : [tag.write(text ?? "")] + values.writer)
        }
    }
}

extension [Property] {
    /// The pattern for the labelled values of a case.
    var bindings: String { map { "let \($0.value)" }.joined(separator: ", ") }
}

extension EnumCase {
    /// The statement that adds its labelled values to an `_Outline`.
    fileprivate var outline: String? {
        guard case .labelled(let values) = payload else { return nil }
        let maker = "Self.\(name.trimmed)(\(values.map { "\($0.name.asLabel):" }.joined()))"
        let arguments = "named: \(texts.asLiteral), at: \(values.map(\.paths[0].text).asLiteral)"
        return "outline.add(case: \(maker), \(arguments), haveDefaults: \(values.map(\.hasDefault)))".only(
            if: condition)
    }

    func clause(_ pattern: String, _ body: [String]) -> String {
        "\(pattern):\n\(indented(body))".only(if: condition)
    }
}
#endif
