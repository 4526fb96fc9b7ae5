extension Shape {
    /// How many values there are of each kind, as in `string 4×, integer 196×`.
    var mixture: String {
        kinds.map { "\($0.name) \(count(of: $0).grouped)×" }.joined(separator: ", ")
    }

    /// The one kind that the lenient rules serve best for values of several.
    var usualKind: Kind {
        let commonest = kinds.max { count(of: $0) < count(of: $1) } ?? .string
        if kinds.contains(.object) || kinds.contains(.array) {
            // A lone value can become an array, but not the other way round.
            return kinds.contains(.array) && commonest != .object ? .array : commonest
        }
        if kinds.contains(.hugeNumber) { return .string }
        let number: Kind = kinds.contains(.fraction) || hasFractionInText ? .fraction : .integer
        guard count(of: .fraction) > 0, commonest != .bool else { return commonest }
        return !hasWords || self[.string] * 10 < total ? number : .string
    }

    /// Whether every value converts to `usualKind`. If not, a property is optional, so that it gets nil and not 0.
    var convertsWhole: Bool {
        guard kinds.count > 1 else { return true }
        return !kinds.contains(.object) && !kinds.contains(.array) && (usualKind == .string || !hasWords)
    }

    private func count(of kind: Kind) -> Int {
        kind == .fraction ? self[.fraction] + self[.integer] : self[kind]
    }
}

extension Shape.Kind {
    var name: String { self == .fraction ? "number" : self == .hugeNumber ? "huge number" : "\(self)" }
}
