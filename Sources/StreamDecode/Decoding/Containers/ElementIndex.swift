/// Finds the elements of one array by position, for a model that picks them by path.
enum ElementIndex {
    case small(indices: [Int])
    case large(LargeChildren)

    /// A shorter array is quicker to step through.
    fileprivate static var maxUnindexedElements: UInt32 { 16 }
}

extension Node {
    /// For an array: whether it needs no index.
    var isShortArray: Bool { !isLarge && event.length <= ElementIndex.maxUnindexedElements }

    func indexInShortArray(ofElement position: Int) -> Int? {
        children.enumerated().first { $0.offset == position }?.element
    }

    /// The element of this array at `position`, if it has one.
    func element(at position: Int) throws -> Node? {
        guard position >= 0 else { return nil }
        guard !isShortArray else { return indexInShortArray(ofElement: position).map(at) }
        switch try elementIndex() {
        case .small(let indices):
            return position < indices.count ? at(indices[position]) : nil
        case .large(let children):
            while position >= children.count {
                guard try children.passRun() != nil else { return nil }
            }
            let (context, index) = try children.child(at: position)
            return moved(to: context).at(index)
        }
    }

    private func elementIndex() throws -> ElementIndex {
        if let kept = context.keptElements[index] { return kept }
        try checkMemory(count: Int(event.length), stride: MemoryLayout<Int>.stride)
        let made = large.map { ElementIndex.large(LargeChildren($0, at: self)) } ?? .small(indices: Array(children))
        context.keptElements[index] = made
        return made
    }
}
