/// An object shape, with the place nearest to the root where it occurs.
struct Occurrence {
    let object: ObjectShape
    /// The key that leads to it, or for a variant the tag. It is empty if there is none.
    let key: String
    /// The words for one such object: the key, in the singular if it names a collection.
    let noun: String
    /// The nearest struct or enum around it.
    let parent: ObjectShape?
    let depth: Int
    /// The nouns of all its places.
    var nouns: [String] = []

    var commonestNoun: String {
        let counts = Dictionary(nouns.map { ($0, 1) }, uniquingKeysWith: +)
        return nouns.max { counts[$0, default: 0] < counts[$1, default: 0] } ?? noun
    }

    var isVariant: Bool { parent?.tagged != nil }

    /// Every object shape inside `root`, the shallowest first.
    static func all(in root: Shape, through isFollowed: (Shape) -> Bool = { _ in true }) -> [Occurrence] {
        var found: [Occurrence] = []
        var positions: [ObjectIdentifier: Int] = [:]
        func add(_ object: ObjectShape, key: String, noun: String, in outer: Occurrence?) {
            if positions[ObjectIdentifier(object)] == nil {
                positions[ObjectIdentifier(object)] = found.count
                let parent = outer.flatMap { $0.object.member == nil ? $0.object : $0.parent }
                found.append(
                    Occurrence(object: object, key: key, noun: noun, parent: parent, depth: (outer?.depth ?? -1) + 1))
            }
            found[positions[ObjectIdentifier(object)] ?? 0].nouns.append(noun)
        }
        func add(_ shape: Shape, key: String, noun: String, in outer: Occurrence?) {
            for level in shape.withElements.prefix(while: isFollowed) {
                guard let object = level.object else { continue }
                add(object, key: key, noun: level === shape ? noun : SwiftNames.singular(noun), in: outer)
            }
        }
        add(root.current, key: "", noun: "", in: nil)
        var next = 0
        while next < found.count {
            let outer = found[next]
            next += 1
            if let member = outer.object.member {
                add(member, key: "", noun: SwiftNames.singular(outer.noun), in: outer)
            }
            let fields = outer.object.fields
            // What `small` and `large` in `sizes` hold is a size.
            let holdOneThing = fields.count >= 2 && fields.allSatisfy { $0.shape.object === fields[0].shape.object }
            let noun =
                holdOneThing && fields[0].shape.object != nil && SwiftNames.singular(outer.noun) != outer.noun
                ? SwiftNames.singular(outer.noun) : nil
            for (key, field) in fields { add(field, key: key, noun: noun ?? key, in: outer) }
            for (tag, variant) in outer.object.variants { add(variant, key: tag, noun: tag, in: outer) }
        }
        return found
    }
}
