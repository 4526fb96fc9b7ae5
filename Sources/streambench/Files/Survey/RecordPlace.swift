import StreamDecode

/// Where the records of a document are: the collection that a person would loop over.
struct RecordPlace {
    /// With fewer records than this, a collection may only be a wrapper.
    private static let minRecords: Int = 10
    private static let hugeBytes: Int = 1_000_000

    /// The last step is a wildcard.
    let path: [JSONPath.Component]
    let record: Shape

    var collectionPath: [JSONPath.Component] { path.dropLast() }
    var isKeyed: Bool { path.last == .anyMember }

    /// Nil for a document that is better taken whole.
    static func find(in root: Shape) -> RecordPlace? {
        let all = collections(along: root)
        let ofObjects = all.filter { $0.record.tally.kinds == [.object] }
        let best = ofObjects.first { !$0.isWrapper } ?? ofObjects.first ?? all.first
        guard let best, best.path.count > 1, root.tally.bytes < 10 * hugeBytes else { return best }
        // A few words or numbers in a small document are not what it is about.
        let isBulk = best.record.tally.bytes * 3 >= root.tally.bytes
        return isBulk || best.record.tally.total >= 10 * minRecords ? best : nil
    }

    /// The arrays and dictionaries on the way down through whichever child takes up the most text.
    private static func collections(along root: Shape) -> [RecordPlace] {
        var found: [RecordPlace] = []
        var (shape, path) = (root, [JSONPath.Component]())
        var passed: Set<ObjectIdentifier> = []
        while shape.tally.kinds.count == 1, passed.insert(ObjectIdentifier(shape)).inserted,
            let (step, child) = shape.children.max(by: { $0.shape.tally.bytes < $1.shape.tally.bytes })
        {
            // The variants of a tagged object may each hold something else, unless it is more of the same.
            let holdsItself =
                child.element?.object === shape.object && child.element?.tally.total == child.element?.tally[.object]
            guard shape.object?.tag == nil || holdsItself else { break }
            path.append(step)
            if step.isWildcard { found.append(RecordPlace(path: path, record: child)) }
            shape = child
        }
        return found
    }

    private var isWrapper: Bool {
        let count = record.tally.total
        return count == 1 || count < Self.minRecords && record.tally.bytes / count > Self.hugeBytes
    }
}
