#if MACROS
import SwiftSyntax

// The code for an enum that is one scalar, and what that of every enum is made of.
extension Model {
    static var refusal: String { "throw map._refusal(ofUnknown: self)" }

    func enumCode(_ cases: [EnumCase]) -> [String] {
        switch representation {
        case .name: nameType == "String" ? namedCode(of: cases) : numberedCode(of: cases)
        case .rawValue: rawValueCode(otherwise: cases.first(where: \.isOtherwise))
        case .tag(let tag): code(of: cases, taggedBy: tag)
        case .key: keyedCode(of: cases)
        case .untagged: untaggedCode(of: cases)
        }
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
        let reader = readingSwitch(cases, refusal: "return nil") { [$0.making()] }
        let names = cases.map { item in
            guard case .name = item.payload else {
                return item.clause("case .\(item.name.trimmed)", [item.literals.first ?? "nil"])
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

    /// For cases that are named by numbers or Booleans.
    private func numberedCode(of cases: [EnumCase]) -> [String] {
        let reader = [
            "let name: Swift.\(nameType) = try reader.readWhole()",
            readingSwitch(cases, refusal: #"throw try reader.unknownTag(at: "", of: Self.self)"#) { [$0.making()] },
        ]
        let writer = writingSwitch(cases) { item in
            writing(nameOf: item, among: cases) { #"try map.write(\#($0), to: "")"# }
        }
        let direct = writingSwitch(cases) { item in
            item.literals.first.map { ["try writer.write(whole: \($0))", "return true"] }
        }
        return code(reader: reader, writer: [writer])
            + code(
                outline: { ["outline.begin(Self.self, choice: .scalar, form: .\($0))"] },
                direct: DirectCode(form: .wholeValue, body: [direct]))
    }

    /// A `switch` over the variable `name`.
    func readingSwitch(_ cases: [EnumCase], refusal: String, making: (EnumCase) -> [String]) -> String {
        // Both Booleans would leave the compiler a `default` to warn about.
        let (subject, mark) = nameType == "Bool" ? ("Swift.Optional(name)", "?") : ("name", "")
        let named = cases.filter { !$0.isOtherwise }.map {
            $0.clause("case " + $0.literals.map { $0 + mark }.joined(separator: ", "), making($0))
        }
        let otherwise = cases.first(where: \.isOtherwise).map { item in
            item.condition.map { ["#if \($0)"] + making(item) + ["#else", refusal, "#endif"] } ?? making(item)
        }
        return block("switch \(subject)", named + ["default:\n" + indented(otherwise ?? [refusal])], indents: false)
    }

    /// A `switch` over `self` that binds the values of each case.
    ///
    /// - Parameter body: Nil for a case that a direct writer refuses.
    func writingSwitch(_ cases: [EnumCase], otherwise: String = "return false", body: (EnumCase) -> [String]?) -> String
    {
        let clauses = cases.map { item in
            body(item).map { item.clause(item.pattern, $0) } ?? item.clause("case .\(item.name.trimmed)", [otherwise])
        }
        return block("switch self", clauses, indents: false)
    }

    /// The statements for a case that has only a name. That of the `@Otherwise` case must be no other case's.
    func writing(nameOf item: EnumCase, among cases: [EnumCase], by write: (String) -> String) -> [String] {
        guard case .name = item.payload else { return [item.literals.first.map(write) ?? Self.refusal] }
        let others = "([\(cases.flatMap(\.literals).joined(separator: ", "))] as [Swift.\(nameType)])"
        return ["if \(others).contains(name) { \(Self.refusal) }", write("name")]
    }
}

extension EnumCase {
    /// It binds `name`, `payload`, or the variable of each value.
    var pattern: String {
        let variables =
            switch payload {
            case .name: ["name"]
            case .whole: ["payload"]
            case .empty, .nested, .labelled: values.map(\.value)
            }
        return "case .\(name.trimmed)"
            + (variables.isEmpty ? "" : "(\(variables.map { "let " + $0 }.joined(separator: ", ")))")
    }

    /// The expression that reads it.
    ///
    /// - Parameter whole: The code for a payload that has no path.
    func value(whole: String = "name", after earlier: ReaderCalls = ReaderCalls()) -> String {
        var calls = earlier
        let arguments: [String] =
            switch payload {
            case .empty: []
            case .name, .whole: [whole]
            case .nested(let value): [calls.read(value.paths, default: value.fallback)]
            case .labelled(let values):
                values.map { "\($0.name.asLabel): \(calls.read($0.paths, default: $0.fallback))" }
            }
        return "(.\(name.trimmed)\(arguments.isEmpty ? "" : "(\(arguments.joined(separator: ", ")))") as Self)"
    }

    func making(whole: String = "name", after earlier: ReaderCalls = ReaderCalls()) -> String {
        "self = " + value(whole: whole, after: earlier)
    }

    /// The statement that adds it to an `_Outline`.
    var outline: String {
        var (maker, paths, defaults) = (
            "Self.\(name.trimmed)", values.map { $0.paths.map(\.text).asLiteral }, values.map(\.hasDefault)
        )
        if case .labelled = payload { maker += "(\(values.map { "\($0.name.asLabel):" }.joined()))" }
        // After the name of a type, these two would be taken for its metatype.
        if ["Type", "Protocol"].contains(name.bareName) {
            let labels = if case .labelled = payload { values.map { "\($0.name.asLabel): " } } else { [""] }
            let arguments = labels.enumerated().map { "\($1)$\($0)" }.joined(separator: ", ")
            maker = "{ .\(name.trimmed)(\(arguments)) } as (\(types.joined(separator: ", "))) -> Self"
        }
        if case .whole = payload { (paths, defaults) = ([[""].asLiteral], [false]) }
        let arguments =
            paths.isEmpty
            ? "named: \(texts.asLiteral)"
            : "\(maker), named: \(texts.asLiteral), at: [\(paths.joined(separator: ", "))], haveDefaults: \(defaults)"
        return "outline.add(case: \(index), \(arguments))".only(if: condition)
    }

    func clause(_ pattern: String, _ body: [String]) -> String {
        "\(pattern):\n\(indented(body))".only(if: condition)
    }
}
#endif
