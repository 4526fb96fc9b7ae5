#if MACROS
import SwiftSyntax
import SwiftSyntaxBuilder

// What the code of every kind of type is made of.
extension Model {
    static var readSignature: String { "init(_from reader: inout StreamDecode._PropertyReader) throws" }
    static var writeSignature: String { "write(to map: inout StreamDecode.MapWriter) throws" }
    static var outlineSignature: String { "_describe(in outline: inout StreamDecode._Outline)" }

    /// The compiler wants the inherited protocols named too.
    var conformances: [String] {
        ["Decodable", "Mappable"] + (writes ? ["Encodable", "ReversibleMappable"] : []) + ["_GeneratedModel"]
    }

    /// The code for a struct or enum that is an object.
    func code(reader: [String], writer: [String]) -> [String] {
        [block("\(access)\(Self.readSignature)", reader)]
            + code(mapping: "try self.init(_propertiesOf: map)", writer: writer)
    }

    /// The outline of a struct or enum, and its direct writer if it has one.
    func code(outline: (DirectCode.Form) -> [String], direct: DirectCode?) -> [String] {
        let direct = writes ? direct : nil
        return [block("\(access)static func \(Self.outlineSignature)", outline(direct?.form ?? .general))]
            + (direct.map { [block("\(access)func \(DirectCode.signature)", $0.body)] } ?? [])
            + (direct?.clashes.map {
                [block("\(access)func _clashes(with keys: StreamDecode._SharedKeys) -> Swift.Bool", $0)]
            } ?? [])
    }

    func code(mapping: String, writer: [String]) -> [String] {
        [block("\(access)init(map: StreamDecode.Mapper) throws", [mapping])]
            + (writes ? [block("\(access)func \(Self.writeSignature)", writer)] : [])
    }

    func flag(_ name: String) -> String { "\(access)static var \(name): Swift.Bool { true }" }
}

/// A declaration or statement with its body in braces.
func block(_ head: String, _ body: [String], indents: Bool = true) -> String {
    body.isEmpty ? "\(head) {}" : "\(head) {\n\(indents ? indented(body) : body.joined(separator: "\n"))\n}"
}

/// A call with a trailing closure.
func block(_ call: String, _ body: [String], taking parameter: String) -> String {
    "\(call) { \(parameter) in\n\(indented(body))\n}"
}

func indented(_ code: [String]) -> String {
    code.flatMap { $0.split(separator: "\n", omittingEmptySubsequences: false) }.map { $0.isEmpty ? "" : "    " + $0 }
        .joined(separator: "\n")
}

extension [String] {
    var asLiteral: String { "[\(map(\.asLiteral).joined(separator: ", "))]" }
}

extension String {
    var asLiteral: String { StringLiteralExprSyntax(content: self).description }

    /// This code under `#if`.
    func only(if condition: String?) -> String { condition.map { "#if \($0)\n\(self)\n#endif" } ?? self }
}
#endif
