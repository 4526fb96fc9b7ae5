/// Decodes an array into a set.
final class SetPlan<Element: Decodable & Hashable>: Plan<Set<Element>> {
    private let element: Plan<Element>
    private let array: Plan<[Element]>

    init(_ plans: Plans) {
        self.element = plans.plan(for: Element.self)
        self.array = plans.plan(for: [Element].self)
    }

    override func read(_ node: Node) throws -> Set<Element> {
        guard node.kind == .array else { return try read(misshapen: node, wanting: .array) }
        var values: Set<Element> = []
        var children = try ChildCursor(node, bytesPerChild: MemoryLayout<Element>.inGrowingTable)
        while let child = try children.next() { try element.read(element: child) { values.insert($0) } }
        return values
    }

    override var isCollection: Bool { true }
    override func reshaped(_ node: Node) throws -> Set<Element>? { try array.reshaped(node).map { Set($0) } }
    override func wrapping(lone node: Node) throws -> Set<Element>? { try array.wrapping(lone: node).map { Set($0) } }
    override func emptyValue(blank: () -> Node) -> Set<Element>? { [] }
}
