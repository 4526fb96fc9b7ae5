import Foundation

/// `Decodable` models that decode the file that a shape was surveyed from.
struct SwiftModels {
    /// Deeper than this, generated types stop being of use to anyone.
    private static let maxDepth: Int = 24

    /// Whether values of mixed types get their usual type, for `StreamDecoder.lenient`, instead of `JSONValue`.
    private let isLenient: Bool
    private var declarations: [String] = []
    private var typeNames: SwiftNames = .types
    private var usesJSONValue: Bool = false
    private var types: [ObjectIdentifier: String] = [:]
    /// The name of each struct by its body, so that equal ones are declared once.
    private var structNames: [String: String] = [:]

    init(_ root: Shape, isLenient: Bool) {
        self.isLenient = isLenient
        let rootType = type(of: root, named: "", depth: 0)
        if rootType != "Root" { declarations.insert("typealias Root = \(rootType)\(remark(on: root))", at: 0) }
    }

    var source: String {
        ((usesJSONValue ? ["import StreamDecode"] : []) + declarations).joined(separator: "\n\n")
    }

    /// The Swift type for a shape, unless it lies inside a `JSONValue`.
    func typeName(of shape: Shape) -> String? { types[ObjectIdentifier(shape)] }

    func kinds(of shape: Shape) -> [Shape.Kind] {
        isLenient && shape.kinds.count > 1 ? [shape.usualKind] : shape.kinds
    }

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
        switch depth < Self.maxDepth ? kinds(of: shape) : [.hugeNumber] {
        case [], [.string]: return "String"
        case [.bool]: return "Bool"
        case [.integer]: return "Int"
        case [.fraction] where !shape.hasWideInteger: return "Double"
        case [.array]: return "[\(child(shape.element))]"
        case [.object] where shape.fields.isEmpty: return "[String: \(child(shape.member))]"
        case [.object]: return declareStruct(for: shape, named: name, depth: depth)
        default:
            usesJSONValue = true
            return "JSONValue"
        }
    }

    private mutating func declareStruct(for shape: Shape, named key: String, depth: Int) -> String {
        let name = depth == 0 && shape[.null] == 0 ? "Root" : typeNames.type(for: key)
        let position = declarations.count
        var propertyNames = SwiftNames.properties
        let names = shape.fields.map { propertyNames.property(for: $0.key) }
        var lines: [String] = []
        for (property, (key, field)) in zip(names, shape.fields) {
            var type = field.holdsItsOwner ? "[\(name)]" : type(of: field, named: key, depth: depth + 1)
            let mayBeNil = field.presence < shape[.object] || field[.null] > 0 || isLenient && !field.convertsWhole
            if mayBeNil, !type.hasSuffix("?") { type += "?" }
            lines.append("    let \(property): \(type)\(remark(on: field))")
        }
        if names != shape.fields.map(\.key) {
            lines += ["", "    enum CodingKeys: String, CodingKey {"]
            lines += zip(names, shape.fields).map {
                "        case \($0)" + ($0 == $1.key ? "" : " = " + SwiftNames.literal($1.key))
            }
            lines.append("    }")
        }
        let body = lines.joined(separator: "\n")
        if let twin = structNames[body] {
            typeNames.release(name)
            return twin
        }
        structNames[body] = name
        declarations.insert("struct \(name): Decodable {\n\(body)\n}", at: position)
        return name
    }

    private func remark(on shape: Shape) -> String {
        let isCollection = shape.kinds == [.array] || shape.kinds == [.object]
        let inner = isCollection ? shape.element ?? shape.member : nil
        if let inner { return inner.kinds.count > 1 ? remark(on: inner) : "" }
        if shape.kinds.count > 1 {
            return "  // \(shape.mixture).\(isLenient ? "" : " With --lenient, inspect picks one.")"
        }
        if shape.kinds.isEmpty { return "  // Always null in the file, so the type is a guess." }
        if isCollection, shape.fields.isEmpty, !shape.holdsItsOwner {
            return "  // Always empty in the file, so the type is a guess."
        }
        let isDate = shape.sample?.range(of: #"^"\d{4}-\d\d-\d\d[T "]"#, options: .regularExpression) != nil
        return isDate ? "  // Can be a Date, with dateDecodingStrategy = .automatic." : ""
    }
}
