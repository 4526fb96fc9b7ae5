/// The source of models that read and write the file that a shape was surveyed from.
struct SwiftModels {
    let root: Shape
    let types: SwiftTypes
    let style: ModelOptions.Style

    var source: String {
        let rootType = types.type(of: root, isInModel: false)
        let alias = rootType == "Root" ? [] : ["typealias Root = \(rootType)\(remark(on: root))"]
        let declarations =
            types.declared.map { $0.tagged == nil ? declare(struct: $0) : declare(enum: $0) }
            + types.stringEnums.declared.map { declare(enum: $0.name, of: $0.cases.sorted()) }
        return (["import Foundation\nimport StreamDecode"] + alias + declarations.map(\.description))
            .joined(separator: "\n\n")
    }

    func remark(on shape: Shape) -> String {
        if shape.tally.kinds.isEmpty { return "  // Always null in the file." }
        if let mixed = shape.levels.first(where: { $0.tally.kinds.count > 1 }) { return "  // \(mixed.tally.mixture)." }
        let isEmpty =
            shape.children.isEmpty && shape.object?.tagged == nil && [[.array], [.object]].contains(shape.tally.kinds)
        return isEmpty ? "  // Always empty in the file." : ""
    }
}
