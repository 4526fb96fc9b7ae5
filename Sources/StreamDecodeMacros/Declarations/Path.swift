#if MACROS
import SwiftDiagnostics
import SwiftSyntax

/// Where a value is in its model's JSON.
struct Path {
    /// In the syntax of `JSONPath`.
    let text: String
    let steps: [JSONPath.Component]

    var firstKey: String? { if case .key(let key) = steps.first { key } else { nil } }
    var key: String? { steps.count == 1 ? firstKey : nil }

    /// The key, if it is ASCII and a file may have it without escapes, so that the library can search for its bytes.
    var searchedKey: String? {
        guard let key, !key.isEmpty else { return nil }
        return key.utf8.allSatisfy { 0x20..<0x7F ~= $0 && !#""\"#.utf8.contains($0) } ? key : nil
    }

    /// The same, if it needs no escape under any setting, so that the library may write its bytes as they are.
    var plainKey: String? { searchedKey?.contains("/") == false ? key : nil }

    /// Whether one object could not have a value at both.
    func overlaps(_ other: Path) -> Bool {
        steps.starts(with: other.steps) || other.steps.starts(with: steps)
            || (firstKey == nil) != (other.firstKey == nil)
    }

    func appending(_ inner: Path) -> Path {
        Path(text: text + (inner.text.hasPrefix("[") ? "" : ".") + inner.text, steps: steps + inner.steps)
    }
}

extension Path {
    /// The model's own value.
    static var own: Path { Path(text: "", steps: []) }

    /// The key for a name in Swift.
    init(key: String) {
        self.init(text: (try? Self.steps(of: key)) == [.key(key)] ? key : Self.quoted(key), steps: [.key(key)])
    }

    init?(parsing text: String, at node: ExprSyntax, misuses: inout Misuses) {
        let asKey = FixIt.replacing(node, with: Self.quoted(text).asLiteral, saying: "Take it as one key")
        do {
            self.init(text: text, steps: try Self.steps(of: text))
        } catch {
            misuses.add("The path \(text.asLiteral) is malformed: \(error.reason)", at: node, fix: asKey)
            return nil
        }
        guard !steps.contains(.anyElement), !steps.contains(.anyMember) else {
            misuses.add(
                "The path \(text.asLiteral) has a wildcard, and a property is one value. Map the array or object around them.",
                at: node)
            return nil
        }
    }

    private static func steps(of text: String) throws(JSONPathError) -> [JSONPath.Component] {
        var parser = JSONPathParser(text.unicodeScalars.map { .syntax($0) })
        return try parser.parse()
    }

    private static func quoted(_ key: String) -> String {
        "[\"" + key.unicodeScalars.map { $0 == "\"" || $0 == "\\" ? "\\\($0)" : "\($0)" }.joined() + "\"]"
    }
}
#endif
