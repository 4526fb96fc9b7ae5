#if MACROS
import SwiftSyntax

// The library passes over `CodingKeys`, `init(from:)` and `encode(to:)`, and a macro cannot see those of an extension. So
// it declares all three itself, and the compiler refuses a second one.
extension Model {
    private static var remark: String {
        "// @Mappable passes over any other. Use @From, @Unmapped and FinishesMapping."
    }

    /// A type that is only read may need its own for an `Encodable` that the compiler writes.
    var codingKeysCode: [String] {
        guard isType, !hasCodableMembers, writes || lacking.contains("Encodable") else { return [] }
        return ["typealias CodingKeys = Swift.Never  \(Self.remark)"]
    }

    var codableCode: [String] {
        guard !hasCodableMembers else { return [] }
        let isClass = declaration.is(ClassDeclSyntax.self)
        var code: [String] = []
        // Any other class could not have one in an extension, since it would have to be `required`.
        if !isClass || declaration.modifiers.has(.final) || inherits("Mappable") {
            let head = "\(access)\(isClass ? "convenience " : "")init(from decoder: any Swift.Decoder) throws"
            code.append("\(head) { try self.init(_decoding: decoder) }  \(Self.remark)")
        }
        if writes, !inherits("_GeneratedModel") {
            let head = "\(access)\(isClass ? "final " : "")func encode(to encoder: any Swift.Encoder) throws"
            code.append("\(head) { try StreamDecode.MapWriter._encode(self, to: encoder) }  \(Self.remark)")
        }
        return code
    }
}
#endif
