/// Finds the elements of one array by position, for a model that picks them by path.
enum ElementIndex {
    case small(indices: [Int])
    case large(LargeChildren)

    /// Steps to an element near the start, which is quicker than indexing the array. For any other it is undecided.
    static func find(_ position: Int, inShort array: Node) -> Lookup {
        guard array.kind == .array, !array.isLarge, array.event.length <= 16 || position < 16 else { return .undecided }
        return Lookup(array.children.enumerated().first { $0.offset == position }?.element)
    }

    static func element(at position: Int, of array: Node) throws -> Node? {
        let lookup = position < 0 ? .absent : find(position, inShort: array)
        if case .found(let index) = lookup { return array.at(index) }
        guard lookup == .undecided else { return nil }
        switch try index(of: array) {
        case .small(let indices):
            return position < indices.count ? array.at(indices[position]) : nil
        case .large(let children):
            while position >= children.count {
                guard try children.passRun() != nil else { return nil }
            }
            let (context, index) = try children.child(at: position)
            return array.moved(to: context).at(index)
        }
    }

    private static func index(of array: Node) throws -> ElementIndex {
        if let kept = array.context.kept.elements[array.index] { return kept }
        try array.checkMemory(count: Int(array.event.length), stride: MemoryLayout<Int>.stride)
        let made = array.large.map { large(LargeChildren($0, at: array)) } ?? small(indices: Array(array.children))
        array.context.kept.elements[array.index] = made
        return made
    }
}
