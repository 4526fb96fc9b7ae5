/// Decodes an array into a set.
final class SetDecoder<Element: Decodable & Hashable>: CollectionDecoder<Set<Element>> {
    let element: TypeDecoder<Element>
    private let array: ArrayDecoder<Element>

    init(_ decoders: TypeDecoders) {
        self.element = decoders.decoder(for: Element.self)
        self.array = ArrayDecoder(decoders)
    }

    override func read(_ node: Node) throws -> Set<Element> {
        guard node.kind == .array else { return try read(node, inPlaceOf: .array) }
        var values: Set<Element> = []
        var children = try ChildCursor(node, bytesPerChild: MemoryLayout<Element>.inGrowingTable)
        while let child = try children.next() { try element.read(element: child) { values.insert($0) } }
        return values
    }

    override func read(otherContainer node: Node) throws -> Set<Element>? {
        try array.read(otherContainer: node).map { Set($0) }
    }
    override func wrapping(lone node: Node) throws -> Set<Element>? { try array.wrapping(lone: node).map { Set($0) } }
    override func findProblems(inside node: Node, by search: ProblemSearch) throws {
        try array.findProblems(inside: node, by: search)
    }
    override func emptyValue(blank: () -> Node) -> Set<Element>? { [] }
}
