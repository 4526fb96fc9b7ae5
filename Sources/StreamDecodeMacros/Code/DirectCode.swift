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
    /// The body of its `_clashes(with:)`, if another value shares its object.
    var clashes: [String]?
}

extension DirectCode {
    init?(_ properties: [Property]) {
        guard let (isRow, calls) = properties.directCalls(fromStep: 0) else { return nil }
        let checks = properties.filter(\.paths[0].steps.isEmpty).map {
            "if keys.clash(with: \($0.stored)) { return true }".only(if: $0.condition)
        }
        self.init(
            form: isRow ? .wholeValue : .members,
            body: (isRow ? [block("try writer.write(whole: .array)", calls, taking: "writer")] : calls) + [
                "return true"
            ],
            clashes: checks.isEmpty ? nil : checks + ["return false"])
    }

    /// - Parameter refusal: The statement that refuses some values first.
    init(rawValue: String, refusal: [String] = []) {
        self.init(form: .wholeValue, body: refusal + ["return try writer.write(rawValue: \(rawValue), of: Self.self)"])
    }
}

extension [Property] {
    /// The calls for the children of the container that these paths share, and its kind. Nil if they do not fit in one.
    func directCalls(fromStep depth: Int) -> (isArray: Bool, calls: [String])? {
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
            return first.dated("try writer.write(flattened: \(first.stored))", by: "writer.write", taking: "writer")
                .only(if: first.condition)
        }
        // `_Outline.maxDirectDepth` rests on this bound.
        guard depth < 8 else { return nil }
        if count == 1, first.step(depth + 1) == nil {
            let anyKey = inArray ? nil : first.step(depth)?.key.map { "toAnyKey: \($0.asLiteral)" }
            return (place ?? anyKey).map {
                first.dated(first.directCall(at: $0), by: "writer.write", taking: "writer").only(if: first.condition)
            }
        }
        guard let place, allSatisfy({ $0.step(depth + 1) != nil && $0.condition == nil }),
            let (isArray, calls) = directCalls(fromStep: depth + 1)
        else { return nil }
        let call = block("try writer.write(.\(isArray ? "array" : "object"), \(place))", calls, taking: "writer")
        guard !contains(where: \.opensPath) else { return call }
        return block("if " + map { "writer.writes(\($0.writtenValue))" }.joined(separator: " || "), [call])
    }
}

extension Property {
    /// A constant that an enum may have written as its tag.
    var directConstant: (key: String, text: String)? {
        if let key = paths[0].key, let constantText, condition == nil { (key, constantText) } else { nil }
    }

    fileprivate func directCall(at place: String) -> String {
        guard place.hasPrefix("to:") else { return "try writer.write(\(writtenValue), \(place))" }
        guard directConstant == nil else { return "try writer.write(constant: \(stored), \(place))" }
        guard nulls == (true, true), value == stored else { return "try writer.write(\(writtenValue), \(place))" }
        // Inside `.some` the value would lose its own quick call.
        return
            "if case .none = \(stored) { try writer.writeNull(\(place)) } else { try writer.write(\(stored), \(place)) }"
    }
}

extension JSONPath.Component {
    fileprivate var key: String? { if case .key(let key) = self { key } else { nil } }

    fileprivate func directArgument(inArray: Bool) -> String? {
        switch self {
        case .key(let key) where key.isDirectKey && !inArray: "to: \(key.asPaddedKey)"
        case .index(let index): "at: \(index)"
        default: nil
        }
    }
}

extension String {
    var asPaddedKey: String { (self + String(repeating: " ", count: 16)).asLiteral }

    /// Whether it needs no escape under any setting, and fits a `PaddedKey`.
    var isDirectKey: Bool {
        1...128 ~= utf8.count && utf8.allSatisfy { $0 >= 0x20 && !#""\/"#.utf8.contains($0) }
    }
}
#endif
