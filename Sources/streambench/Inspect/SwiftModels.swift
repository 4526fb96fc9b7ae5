/// `Decodable` models that decode, strictly, the file that a shape was surveyed from.
struct SwiftModels {
    /// Deeper than this, generated types stop being of use to anyone.
    private static let maxDepth: Int = 24

    private var declarations: [String] = []
    private var typeNames: SwiftNames = .types
    private var usesJSONValue: Bool = false
    private var types: [ObjectIdentifier: String] = [:]

    init(_ root: Shape) {
        let rootType = type(of: root, named: "", depth: 0)
        if rootType != "Root" { declarations.insert("typealias Root = \(rootType)", at: 0) }
    }

    var source: String {
        ((usesJSONValue ? ["import StreamDecode"] : []) + declarations).joined(separator: "\n\n")
    }

    /// The Swift type for a shape, unless it lies inside a `JSONValue`.
    func typeName(of shape: Shape) -> String? { types[ObjectIdentifier(shape)] }

    private mutating func type(of shape: Shape, named name: String, depth: Int) -> String {
        let base = baseType(of: shape, named: name, depth: depth)
        let type = shape[.null] > 0 ? base + "?" : base
        types[ObjectIdentifier(shape)] = type
        return type
    }

    private mutating func baseType(of shape: Shape, named name: String, depth: Int) -> String {
        func child(_ child: Shape?) -> String {
            child.map { type(of: $0, named: SwiftNames.singular(name), depth: depth + 1) } ?? "String"
        }
        switch depth < Self.maxDepth ? shape.kinds : [.hugeNumber] {
        case [], [.string]: return "String"
        case [.bool]: return "Bool"
        case [.integer]: return "Int"
        case [.fraction] where !shape.hasWideInteger: return "Double"
        case [.array]: return "[\(child(shape.element))]"
        case [.object] where shape.fields.isEmpty: return "[String: \(child(shape.member))]"
        case [.object]:
            return declareStruct(
                for: shape, named: depth == 0 && shape[.null] == 0 ? "Root" : typeNames.type(for: name), depth: depth)
        default:
            usesJSONValue = true
            return "JSONValue"
        }
    }

    private mutating func declareStruct(for shape: Shape, named name: String, depth: Int) -> String {
        let position = declarations.count
        declarations.append("")
        var propertyNames = SwiftNames.properties
        let names = shape.fields.map { propertyNames.property(for: $0.key) }
        var lines = ["struct \(name): Decodable {"]
        for (name, field) in zip(names, shape.fields) {
            var type = type(of: field.shape, named: field.key, depth: depth + 1)
            if field.shape.presence < shape[.object], !type.hasSuffix("?") { type += "?" }
            lines.append("    let \(name): \(type)\(Self.remark(on: field.shape))")
        }
        if names != shape.fields.map(\.key) {
            lines += ["", "    enum CodingKeys: String, CodingKey {"]
            lines += zip(names, shape.fields).map {
                "        case \($0)" + ($0 == $1.key ? "" : " = " + SwiftNames.literal($1.key))
            }
            lines.append("    }")
        }
        declarations[position] = (lines + ["}"]).joined(separator: "\n")
        return name
    }

    private static func remark(on shape: Shape) -> String {
        if shape.kinds.isEmpty { return "  // Always null in the file, so the type is a guess." }
        let isAlwaysEmpty = shape.children.isEmpty && (shape.kinds == [.array] || shape.kinds == [.object])
        return isAlwaysEmpty ? "  // Always empty in the file, so the type is a guess." : ""
    }
}
