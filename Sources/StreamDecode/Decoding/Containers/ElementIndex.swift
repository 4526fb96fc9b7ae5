/// Finds the elements of one array by position, for a model that picks them by path.
enum ElementIndex {
    case small(indices: [Int])
    case large(LargeChildren)

    /// A shorter array is quicker to step through.
    private static var minElements: UInt32 { 17 }

    static func element(at position: Int, of array: Node) throws -> Node? {
        guard position >= 0 else { return nil }
        guard array.isLarge || array.event.length >= minElements else {
            return array.children.enumerated().first { $0.offset == position }.map { array.at($0.element) }
        }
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
        if let kept = array.context.keptElements[array.index] { return kept }
        try array.checkMemory(count: Int(array.event.length), stride: MemoryLayout<Int>.stride)
        let made = array.large.map { large(LargeChildren($0, at: array)) } ?? small(indices: Array(array.children))
        array.context.keptElements[array.index] = made
        return made
    }
}
