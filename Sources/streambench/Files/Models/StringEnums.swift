/// The enums for the strings that have few values.
struct StringEnums {
    private(set) var declared: [(name: String, noun: String, cases: Set<String>)] = []
    private var indices: [ObjectIdentifier: Int] = [:]

    /// Places share an enum if they have the same values, or the same key and some value.
    init(in objects: [ObjectShape], names: inout TypeNames) {
        for object in objects {
            for (key, field) in object.fields {
                // Dates and numbers are no names.
                guard let shape = field.levels.last, shape.tally.kinds == [.string], shape.tally.fits.isEmpty,
                    let cases = shape.vocabulary.cases, indices[ObjectIdentifier(shape)] == nil
                else { continue }
                let noun = object.isRow ? "field" + key : shape === field ? key : SwiftNames.singular(key)
                let known = declared.firstIndex {
                    $0.cases == cases || $0.noun == noun && !$0.cases.isDisjoint(with: cases)
                }
                if known == nil { declared.append((names.claim(for: noun, in: object), noun, [])) }
                indices[ObjectIdentifier(shape)] = known ?? declared.count - 1
                declared[known ?? declared.count - 1].cases.formUnion(cases)
            }
        }
    }

    subscript(shape: Shape) -> String? { indices[ObjectIdentifier(shape)].map { declared[$0].name } }
}
