import StreamDecode

/// What has been seen at one path of a file, with array indices and data keys folded together.
final class Shape {
    enum Kind: Int, CaseIterable {
        case object, array, string, integer, fraction, bool, null
        /// A number that `Int` or `Double` cannot hold.
        case hugeNumber
    }

    /// How many values of each kind, by `Kind.rawValue`.
    private var counts: [Int] = Array(repeating: 0, count: Kind.allCases.count)
    /// Whether some integer has more digits than a `Double` keeps.
    var hasWideInteger: Bool = false
    /// Whether some string is not a number, and whether one is a number with a fraction.
    var hasWords: Bool = false
    var hasFractionInText: Bool = false
    /// Set on an array field whose elements have been folded into the object that has the field.
    var holdsItsOwner: Bool = false
    var sample: String?
    /// The text that the containers here take up.
    var bytes: Int = 0
    /// The most children that one container had.
    var longest: Int = 0

    /// For a field: the number of objects that had it, and the offset of the last of them.
    var presence: Int = 0
    var lastObjectOffset: Int = -1

    var element: Shape?
    private(set) var fields: [(key: String, shape: Shape)] = []
    private var fieldIndices: [String: Int] = [:]
    /// Set once the keys are taken for data. It then stands for every member, and there are no fields.
    private(set) var member: Shape?
    /// Set once this shape has been folded into another, for whoever still holds it.
    private var successor: Shape?

    subscript(kind: Kind) -> Int {
        get { counts[kind.rawValue] }
        set { counts[kind.rawValue] = newValue }
    }

    var total: Int { counts.reduce(0, +) }

    /// The kinds other than null, where integers among fractions count as fractions.
    var kinds: [Kind] {
        Kind.allCases.filter { self[$0] > 0 && $0 != .null && !($0 == .integer && self[.fraction] > 0) }
    }

    var current: Shape { successor?.current ?? self }

    var children: [(step: JSONPath.Component, shape: Shape)] {
        (element.map { [(.anyElement, $0)] } ?? []) + (member.map { [(.anyMember, $0)] } ?? [])
            + fields.map { (.key($0.key), $0.shape) }
    }

    var descendants: [Shape] { [self] + children.flatMap(\.shape.descendants) }

    func field(_ key: String) -> Shape? {
        member ?? fieldIndices[key].map { fields[$0].shape }
    }

    func addField(_ key: String, _ shape: Shape) {
        fieldIndices[key] = fields.count
        fields.append((key, shape))
    }

    /// Takes the keys for data, and folds the fields into one.
    func foldFields() {
        let folded = member ?? Shape()
        for field in fields { folded.absorb(field.shape) }
        (member, fields, fieldIndices) = (folded, [], [:])
    }

    func absorb(_ other: Shape) {
        other.successor = self
        counts = zip(counts, other.counts).map(+)
        hasWideInteger = hasWideInteger || other.hasWideInteger
        hasWords = hasWords || other.hasWords
        hasFractionInText = hasFractionInText || other.hasFractionInText
        sample = sample ?? other.sample
        bytes += other.bytes
        longest = max(longest, other.longest)
        presence += other.presence
        lastObjectOffset = max(lastObjectOffset, other.lastObjectOffset)
        if let theirs = other.element {
            if let element { element.absorb(theirs) } else { element = theirs }
        }
        if let theirs = other.member {
            foldFields()
            member?.absorb(theirs)
        }
        for (key, theirs) in other.fields {
            if let own = field(key) { own.absorb(theirs) } else { addField(key, theirs) }
        }
    }
}
