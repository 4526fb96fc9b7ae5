#if MACROS
import SwiftDiagnostics
import SwiftSyntax

/// The compile-time errors of one expansion. It goes on after each, so that no others follow from missing code.
struct Misuses {
    private(set) var all: [Diagnostic] = []

    mutating func add(_ text: String, at node: some SyntaxProtocol, fix: FixIt?...) {
        all.append(Diagnostic(node: node, message: Message(message: text), fixIts: fix.compactMap { $0 }))
    }
}

extension FixIt {
    static func removing(_ attribute: AttributeSyntax) -> FixIt {
        replacing(attribute, with: "", saying: "Remove @\(attribute.name)", upTo: attribute.endPosition)
    }

    static func adding(_ attribute: String, to declaration: some SyntaxProtocol) -> FixIt {
        replacing(
            declaration, with: attribute + " ", saying: "Add \(attribute)",
            upTo: declaration.positionAfterSkippingLeadingTrivia)
    }

    static func replacing(
        _ node: some SyntaxProtocol, with text: String, saying message: String, upTo end: AbsolutePosition? = nil
    ) -> FixIt {
        let range = node.positionAfterSkippingLeadingTrivia..<(end ?? node.endPositionBeforeTrailingTrivia)
        return FixIt(
            message: Message(message: message), changes: [.replaceText(range: range, with: text, in: Syntax(node))])
    }

    /// - Parameter value: Nil to leave the argument out.
    static func setting(_ label: String, to value: String?, in attribute: AttributeSyntax) -> FixIt {
        let arguments = ["keys", "tag", "content", "untagged", "nulls", "writes"].compactMap { name -> String? in
            // A type that is only read has no nulls to write.
            if name == "nulls", label == "writes", value != nil { return nil }
            return (name == label ? value : attribute.argument(name)?.trimmedDescription).map { "\(name): \($0)" }
        }
        let list = arguments.isEmpty ? "" : "(\(arguments.joined(separator: ", ")))"
        return replacing(
            attribute, with: "@\(attribute.attributeName.trimmed)\(list)",
            saying: value.map { "Add \(label): \($0)" } ?? "Remove \(label):")
    }
}

private struct Message: DiagnosticMessage, FixItMessage {
    let message: String

    var severity: DiagnosticSeverity { .error }
    var diagnosticID: MessageID { MessageID(domain: "StreamDecode", id: "misuse") }
    var fixItID: MessageID { diagnosticID }
}
#endif
