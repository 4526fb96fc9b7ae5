#if MACROS
import SwiftSyntax

// The code for an enum with a tag.
extension Model {
    func code(of cases: [EnumCase], taggedBy tag: Path) -> [String] {
        let writer = writingSwitch(cases) { writing($0, among: cases, tag: tag) }
        let direct = writingSwitch(cases) { directCalls(for: $0, tag: tag) }
        let clashes = writingSwitch(cases, otherwise: "return true") { item in
            guard directCalls(for: item, tag: tag) != nil else { return nil }
            guard case .whole = item.payload else { return item.values.map { "_ = \($0.value)" } + ["return false"] }
            return ["return keys.clash(with: payload, \(arguments(forPayloadOf: item, beside: tag)))"]
        }
        return code(reader: reader(of: cases, tag: tag), writer: [writer])
            + code(
                outline: {
                    ["outline.begin(Self.self, tag: \(tag.text.asLiteral), of: Swift.\(nameType).self, form: .\($0))"]
                        + cases.map(\.outline)
                }, direct: tag.firstKey == nil ? nil : DirectCode(form: .taggedCase, body: [direct], clashes: [clashes])
            )
    }

    private func reader(of cases: [EnumCase], tag: Path) -> [String] {
        var calls = ReaderCalls()
        let (read, path) = (calls.read([tag]), tag.text.asLiteral)
        let readTag =
            nameType == "String"
            ? [
                "let name: Swift.String",
                "do { name = \(read) } catch { name = try reader.tag(at: \(path), refusedWith: error) }",
            ]
            : ["let name: Swift.\(nameType) = \(read)", "reader.noteTag()"]
        let choice = readingSwitch(cases, refusal: "throw try reader.unknownTag(at: \(path), of: Self.self)") { item in
            switch item.payload {
            case .whole:
                let arguments =
                    "besideTag: \(tag.firstKey?.asLiteral ?? "nil"), keepsTag: \(item.isOtherwise || tag.key == nil)"
                return [item.making(whole: "try reader.read(\(arguments))")]
            case .empty, .name:
                return (content.map { ["try reader.pass(over: \($0.text.asLiteral))"] } ?? []) + [item.making()]
            case .nested, .labelled: return [item.making(after: calls)]
            }
        }
        return readTag + [choice]
    }

    private func writing(_ item: EnumCase, among cases: [EnumCase], tag: Path) -> [String] {
        let (path, names) = (tag.text.asLiteral, "[\(item.literals.joined(separator: ", "))]")
        switch item.payload {
        case .whole where item.isOtherwise:
            let others = "(\(cases.flatMap(\.texts).asLiteral) as [Swift.String])"
            return ["try map._write(whole: payload, tagAt: \(path)) { !\(others).contains($0) }"]
        case .whole:
            return [
                block(
                    "try map._write(tag: \(names), to: \(path), of: payload)", [#"try map.write(payload, to: "")"#],
                    taking: "map")
            ]
        case _ where item.isOtherwise:
            return writing(nameOf: item, among: cases) { "try map._write(tag: [\($0)], to: \(path))" }
        default: return ([item.tag(at: tag)] + item.values).writer
        }
    }

    /// Nil for a case that needs the general writer.
    private func directCalls(for item: EnumCase, tag: Path) -> [String]? {
        guard !item.isOtherwise, let calls = ([item.tag(at: tag)] + item.values).directCalls(fromStep: 0)?.calls else {
            return nil
        }
        guard case .whole = item.payload else { return calls + ["return true"] }
        guard let key = tag.firstKey, key.isDirectKey else { return nil }
        return ["guard writer.fits(payload, \(arguments(forPayloadOf: item, beside: tag))) else { return false }"]
            + calls
            + ["try writer.write(payload, besideTag: \(key.asPaddedKey))", "return true"]
    }

    private func arguments(forPayloadOf item: EnumCase, beside tag: Path) -> String {
        "besideTag: \((tag.firstKey ?? "").asPaddedKey), name: \(tag.key != nil && nameType == "String" ? item.literals[0] : "nil")"
    }
}

// The code for an enum whose key names its case.
extension Model {
    func keyedCode(of cases: [EnumCase]) -> [String] {
        let names = cases.flatMap(\.texts).asLiteral
        let refusal = "throw reader.unknownCase(among: \(names), of: Self.self)"
        let choice = readingSwitch(cases, refusal: refusal) { item in
            switch item.payload {
            case .name: [item.making(whole: "try reader.bareName(name, among: \(names), of: Self.self)")]
            case .empty where !item.isOtherwise: ["try reader.expectNothing(under: name)", item.making()]
            default: [item.making(whole: "try reader.readWhole()")]
            }
        }
        let writer = writingSwitch(cases) { item in
            switch item.payload {
            case .whole: ["try map._write(whole: payload, unlike: \(names), of: self)"]
            case .name: writing(nameOf: item, among: cases) { #"try map.write(\#($0), to: "")"# }
            case .empty: writing(nameOf: item, among: cases) { "try map._write(caseName: \($0))" }
            case .nested, .labelled: item.values.writer
            }
        }
        let direct = writingSwitch(cases) { $0.isOtherwise ? nil : $0.directWholeValue }
        return code(reader: ["let name = try reader.caseName(among: \(names))", choice], writer: [writer])
            + code(
                outline: { ["outline.begin(Self.self, choice: .key, form: .\($0))"] + cases.map(\.outline) },
                direct: DirectCode(form: .wholeValue, body: [direct]))
    }
}

// The code for an untagged enum.
extension Model {
    func untaggedCode(of cases: [EnumCase]) -> [String] {
        let reading = cases.map { item in
            var body = ["return " + item.value(whole: "try reader.readWhole()")]
            if case .empty = item.payload {
                body.insert("try reader.expect(wholeAmong: \(item.texts.asLiteral))", at: 0)
            }
            return item.clause("case \(item.index)", body)
        }
        let mapping = block(
            "self = try map._firstCase(name: { \(cases.map(\.name.bareName).asLiteral)[$0] })",
            [block("switch index", reading + ["default:\n    return nil"], indents: false)],
            taking: "index, reader -> Self?")
        let writer = writingSwitch(cases) { item in
            if case .labelled(let values) = item.payload {
                values.writer
            } else {
                ["try map._write(untagged: \(item.wholeValue))"]
            }
        }
        let direct = writingSwitch(cases) { item in
            item.directWholeValue.map {
                (item.index == 0
                    ? [] : ["guard writer.isDistinct(case: \(item.index), of: Self.self) else { return false }"]) + $0
            }
        }
        let indices = cases.map { $0.clause("case .\($0.name.trimmed)", ["\($0.index)"]) }
        return code(mapping: mapping, writer: ["try map._checkUntagged(self)", writer])
            + [block("\(access)var _case: Swift.Int", [block("switch self", indices, indents: false)])]
            + code(
                outline: { ["outline.begin(Self.self, choice: .shape, form: .\($0))"] + cases.map(\.outline) },
                direct: DirectCode(form: .wholeValue, body: [direct]))
    }
}

extension EnumCase {
    /// The tag, as one more value among those of the case.
    fileprivate func tag(at path: Path) -> Property {
        Property(
            name: name, value: literals[0], stored: literals[0], paths: [path],
            tagNames: "[\(literals.joined(separator: ", "))]")
    }

    /// The code for what a case is in JSON, if none of its values has a key.
    fileprivate var wholeValue: String {
        if case .whole = payload { "payload" } else { literals.first ?? "Swift.Bool?.none" }
    }

    /// The calls that write the case of an enum without a tag. Nil if it needs the general writer.
    fileprivate var directWholeValue: [String]? {
        guard !values.isEmpty else { return ["try writer.write(whole: \(wholeValue))", "return true"] }
        return values.directCalls(fromStep: 0).map {
            [block("try writer.write(whole: .object)", $0.calls, taking: "writer"), "return true"]
        }
    }
}
#endif
