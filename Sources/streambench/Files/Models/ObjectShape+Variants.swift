extension ObjectShape {
    /// How two sets of objects compare, in fields.
    private struct Contrast {
        /// Those that one always has and the other never.
        var differing: Int = 0
        var shared: Int = 0
        /// Whether both always have some field, and one type could not hold it.
        var clashes: Bool = false

        var isClear: Bool { clashes || differing > 0 && differing * 2 >= shared }
        /// One or two fields are too few to go by, unless they are most.
        var isStrong: Bool { isClear && (clashes || differing > min(2, shared)) }
    }

    /// Whether an enum serves better than one struct with optionals. All pairs of the common variants must differ
    /// clearly, or half of them strongly.
    var variantsReallyDiffer: Bool {
        var common = Array(variants.map(\.object).sorted { $0.count > $1.count }.prefix(12))
        // In one or two objects every field seems to be required.
        if common.count(where: { $0.count >= 3 }) >= 2 { common.removeAll { $0.count < 3 } }
        let pairs = common.indices.flatMap { index in
            common[..<index].map { $0.contrast(with: common[index], depth: 0) }
        }
        return pairs.allSatisfy(\.isClear) || pairs.count(where: \.isStrong) * 2 >= pairs.count
    }

    private func contrast(with other: ObjectShape, depth: Int) -> Contrast {
        var contrast = Contrast(differing: countRequired(lackedBy: other) + other.countRequired(lackedBy: self))
        for (key, own) in fields {
            guard let theirs = other.field(key) else { continue }
            let levels = zip(own.withElements, theirs.withElements).filter {
                $0.tally.kinds != [] && $1.tally.kinds != []
            }
            if levels.contains(where: { $0.tally.broadKinds.isDisjoint(with: $1.tally.broadKinds) }), !isOptional(own),
                !other.isOptional(theirs)
            {
                contrast.clashes = true
            } else if depth < 2, let first = levels.last?.0.object, let second = levels.last?.1.object,
                first !== second,
                first.member == nil, case let inner = first.contrast(with: second, depth: depth + 1),
                inner.clashes || inner.differing > inner.shared
            {
                contrast.differing += inner.differing + (inner.clashes ? 2 : 0)
            } else {
                contrast.shared += 1
            }
        }
        return contrast
    }

    private func countRequired(lackedBy other: ObjectShape) -> Int {
        fields.count { !isOptional($0.shape) && other.field($0.key)?.tally.kinds ?? [] == [] }
    }
}
