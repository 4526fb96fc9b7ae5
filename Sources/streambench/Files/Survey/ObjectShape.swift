import StreamDecode

/// The members of the objects in one or more places.
final class ObjectShape {
    /// How many objects there were.
    var count: Int = 0
    /// Set once the objects have been told apart by the value of a key. There are no fields then.
    var tagged: (key: String, variants: [(tag: String, object: ObjectShape)])?
    /// Whether it stands for arrays, with a field for each index.
    var isRow: Bool = false
    /// For a shape of the second survey: that of the first, of which it has some objects.
    var origin: ObjectShape?
    private var storedFields: [(key: String, shape: Shape)] = []
    private var fieldIndices: [String: Int] = [:]
    private var storedMember: Shape?
    private var successor: ObjectShape?

    var current: ObjectShape {
        var object = self
        while let next = object.successor { object = next }
        return object
    }

    var fields: [(key: String, shape: Shape)] { storedFields.map { ($0.key, $0.shape.current) } }
    var fieldCount: Int { storedFields.count }

    /// Set once the keys are taken for data. It then stands for every member, and there are no fields.
    var member: Shape? {
        get { storedMember?.current }
        set { storedMember = newValue }
    }

    var variants: [(tag: String, object: ObjectShape)] { tagged?.variants.map { ($0.tag, $0.object.current) } ?? [] }

    var children: [(step: JSONPath.Component, shape: Shape)] {
        member.map { [(.anyMember, $0)] } ?? fields.map { (.key($0.key), $0.shape) }
    }

    func field(_ key: String) -> Shape? {
        member ?? fieldIndices[key].map { storedFields[$0].shape.current }
    }

    /// Whether some object lacks the field, or has null for it.
    func isOptional(_ field: Shape) -> Bool { gaps(in: field) != (false, false) }

    func gaps(in field: Shape) -> (isAbsent: Bool, isNull: Bool) {
        (!isRow && field.tally.presence < count, field.tally[.null] > 0)
    }

    func addField(_ key: String, _ shape: Shape) {
        fieldIndices[key] = storedFields.count
        storedFields.append((key, shape))
    }

    /// Takes the keys for data, and folds the fields into one.
    func foldFields() {
        ShapeMerger.run { foldFields(merger: &$0) }
    }

    func absorb(_ other: ObjectShape) {
        ShapeMerger.run { $0.add(other, to: self) }
    }

    /// Neither may be tagged.
    func absorb(_ other: ObjectShape, merger: inout ShapeMerger) {
        other.successor = self
        count += other.count
        if let theirs = other.storedMember.take() { merger.add(theirs, to: foldFields(merger: &merger)) }
        for (key, theirs) in other.storedFields {
            if let own = field(key) { merger.add(theirs, to: own) } else { addField(key, theirs) }
        }
        (other.storedFields, other.fieldIndices) = ([], [:])
    }

    @discardableResult
    private func foldFields(merger: inout ShapeMerger) -> Shape {
        let folded = member ?? Shape()
        folded.evidence = nil
        for field in storedFields { merger.add(field.shape, to: folded) }
        (storedMember, storedFields, fieldIndices) = (folded, [], [:])
        return folded
    }
}
