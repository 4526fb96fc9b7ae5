#if MACROS
import SwiftSyntax

/// The body of a type's `_write(to:)`, which calls a `_DirectWriter`. A type has one only if no key can come twice.
struct DirectCode {
    /// As in `_Outline`.
    enum Form {
        case general, members, taggedCase, wholeValue
    }

    static var signature: String { "_write(to writer: inout StreamDecode._DirectWriter) throws -> Swift.Bool" }

    let form: Form
    let body: [String]
}

extension DirectCode {
    init?(_ properties: [Property]) {
        guard let (isRow, calls) = properties.directCalls(fromStep: 0) else { return nil }
        self.init(
            form: isRow ? .wholeValue : .members,
            body: (isRow ? [block("try writer.writeRow", calls, taking: "writer")] : calls) + ["return true"])
    }

    /// - Parameter refusal: The statement that refuses some values first.
    init(rawValue: String, refusal: [String] = []) {
        self.init(form: .wholeValue, body: refusal + ["return try writer.write(rawValue: \(rawValue), of: Self.self)"])
    }

    init?(_ cases: [EnumCase], tag: Path) {
        guard let key = tag.key, key.isDirectKey else { return nil }
        func clause(_ item: EnumCase) -> String {
            let (pattern, name) = ("case .\(item.name.trimmed)", item.texts.first?.asLiteral ?? "")
            let tagging = "try writer.write(\(name), to: \(key.asPaddedKey))"
            switch item.payload {
            case .empty where !item.isOtherwise: return item.clause(pattern, [tagging, "return true"])
            case .model where !item.isOtherwise:
                let call = "return try writer.write(tag: \(name), to: \(key.asPaddedKey), of: payload)"
                return item.clause("\(pattern)(let payload)", [call])
            case .labelled(let values) where !values.contains { $0.paths[0].steps == tag.steps }:
                guard let calls = values.directCalls(fromStep: 0)?.calls else { fallthrough }
                return item.clause("\(pattern)(\(values.bindings))", [tagging] + calls + ["return true"])
            default: return item.clause(pattern, ["return false"])
            }
        }
        self.init(form: .taggedCase, body: [block("switch self", cases.map(clause), indents: false)])
    }
}

extension [Property] {
    /// The calls for the children of the container that these paths share, and its kind. Nil if they do not fit in one.
    fileprivate func directCalls(fromStep depth: Int) -> (isArray: Bool, calls: [String])? {
        let isArray = contains { if case .index = $0.step(depth) { true } else { false } }
        var calls: [String] = []
        for group in groups(byStep: depth) {
            guard let call = group.directCall(atStep: depth, inArray: isArray) else { return nil }
            calls.append(call)
        }
        return (isArray, calls)
    }

    /// The call for properties that have this step in common.
    private func directCall(atStep depth: Int, inArray: Bool) -> String? {
        let (first, place) = (self[0], self[0].step(depth)?.directArgument(inArray: inArray))
        if first.paths[0].steps.isEmpty, !inArray {
            return "try writer.write(flattened: \(first.stored))".only(if: first.condition)
        }
        // `_Outline.maxDirectDepth` rests on this bound.
        guard let place, depth < 8 else { return nil }
        if count == 1, first.step(depth + 1) == nil {
            let value = first.directConstant == nil ? first.writtenValue : "constant: \(first.stored)"
            return "try writer.write(\(value), \(place))".only(if: first.condition)
        }
        guard allSatisfy({ $0.step(depth + 1) != nil && $0.condition == nil }),
            let (isArray, calls) = directCalls(fromStep: depth + 1)
        else { return nil }
        return block(
            "if " + map { "writer.writes(\($0.writtenValue))" }.joined(separator: " || "),
            [block("try writer.write(.\(isArray ? "array" : "object"), \(place))", calls, taking: "writer")])
    }
}

extension Property {
    /// A constant that an enum may have written as its tag.
    var directConstant: (key: String, text: String)? {
        if let key = paths[0].key, let constantText, condition == nil { (key, constantText) } else { nil }
    }
}

extension JSONPath.Component {
    fileprivate func directArgument(inArray: Bool) -> String? {
        switch self {
        case .key(let key) where key.isDirectKey && !inArray: "to: \(key.asPaddedKey)"
        case .index(let index): "at: \(index)"
        default: nil
        }
    }
}

extension String {
    fileprivate var asPaddedKey: String { (self + String(repeating: " ", count: 16)).asLiteral }

    /// Whether it needs no escape under any setting, and fits a `PaddedKey`.
    fileprivate var isDirectKey: Bool {
        1...128 ~= utf8.count && utf8.allSatisfy { $0 >= 0x20 && !#""\/"#.utf8.contains($0) }
    }
}
#endif
