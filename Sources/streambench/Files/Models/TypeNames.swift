/// A name for each object shape that becomes a struct or an enum.
struct TypeNames {
    private var names: [ObjectIdentifier: String] = [:]
    private var taken: SwiftNames = .types

    /// - Parameter record: It is named first, after its place, so that its name does not depend on the other types.
    init(_ occurrences: [Occurrence], root: Shape, record: (object: ObjectShape, noun: String)?) {
        if root.tally.kinds == [.object], root.tally[.null] == 0, let object = root.object,
            occurrences.first?.object === object
        {
            names[ObjectIdentifier(object)] = "Root"
        }
        if let (object, noun) = record, self[object] == nil {
            names[ObjectIdentifier(object)] = taken.type(among: [SwiftNames.typeName(for: noun)])
        }
        let bases = Dictionary(
            uniqueKeysWithValues: occurrences.map {
                (ObjectIdentifier($0.object), SwiftNames.typeName(for: $0.commonestNoun))
            })
        let wanting = Dictionary(bases.values.map { ($0, 1) }, uniquingKeysWith: +)
        let variants = Set(occurrences.filter(\.isVariant).map { ObjectIdentifier($0.object) })
        for place in occurrences where self[place.object] == nil {
            let base = bases[ObjectIdentifier(place.object)] ?? ""
            let isInVariant = place.parent.map { variants.contains(ObjectIdentifier($0)) } ?? false
            // What several variants share is not named after the first of them.
            let parent = isInVariant && place.nouns.count > 1 ? nil : place.parent
            let outer = parent.map { [bases[ObjectIdentifier($0)] ?? "", self[$0] ?? ""] } ?? []
            let qualified = outer.filter { !["", "Root", "Item", base].contains($0) }.map {
                place.isVariant ? base + $0 : $0 + base
            }
            let isContested = isInVariant && wanting[base, default: 0] > 1
            let lastResort = wanting[base, default: 0] > 1 && outer.last == "Root" ? ["Root" + base] : []
            names[ObjectIdentifier(place.object)] = taken.type(
                among: (isContested ? qualified + [base] : [base] + qualified) + lastResort)
        }
    }

    /// A name for a type of another kind.
    mutating func claim(for noun: String, in owner: ObjectShape) -> String {
        let base = SwiftNames.typeName(for: noun)
        return taken.type(among: [base] + (self[owner].map { [$0 + base] } ?? []))
    }

    subscript(object: ObjectShape) -> String? { names[ObjectIdentifier(object)] }
}
