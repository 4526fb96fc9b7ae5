/// The merges that are still to be made. Shapes can hold themselves, so merging does not recurse.
struct ShapeMerger {
    private enum Merge {
        case shapes(Shape, into: Shape)
        case objects(ObjectShape, into: ObjectShape)
    }

    private var pending: [Merge] = []

    /// Makes the merges that `start` adds, and all that follow from them.
    static func run(_ start: (inout ShapeMerger) -> Void) {
        var merger = ShapeMerger()
        start(&merger)
        while !merger.pending.isEmpty {
            // In order, so that fields keep that of the file.
            let merges = merger.pending
            merger.pending = []
            for merge in merges { merger.make(merge) }
        }
    }

    mutating func add(_ other: Shape, to shape: Shape) {
        pending.append(.shapes(other, into: shape))
    }

    mutating func add(_ other: ObjectShape, to object: ObjectShape) {
        pending.append(.objects(other, into: object))
    }

    private mutating func make(_ merge: Merge) {
        switch merge {
        case .shapes(let other, let shape):
            if other.current !== shape.current { shape.current.absorb(other.current, merger: &self) }
        case .objects(let other, let object):
            if other.current !== object.current { object.current.absorb(other.current, merger: &self) }
        }
    }
}
