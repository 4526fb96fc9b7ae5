import StreamDecode

/// What has been seen in one place of a file: a field, the elements of an array, the members of a dictionary, or the root.
///
/// Shapes are merged as it turns out that they are alike. One that has been merged leads to its successor.
final class Shape {
    var tally: Tally = Tally()
    /// For a field: how well its strings would serve as a tag. Nil once they cannot.
    var evidence: TagEvidence? = TagEvidence()
    /// Empty unless the survey was asked for it.
    var vocabulary: Vocabulary = Vocabulary()
    /// While all its arrays have one length: the values at each index. What is inside those is in `element`.
    var places: [Shape]? = []
    private var storedElement: Shape?
    private var storedObject: ObjectShape?
    private var successor: Shape?

    var current: Shape {
        var shape = self
        while let next = shape.successor { shape = next }
        return shape
    }

    /// What is in its arrays.
    var element: Shape? {
        get { storedElement?.current }
        set { storedElement = newValue }
    }

    /// What is in its objects. Other shapes may share it, those inside it too.
    var object: ObjectShape? {
        get { storedObject?.current }
        set { storedObject = newValue }
    }

    var children: [(step: JSONPath.Component, shape: Shape)] {
        (element.map { [(.anyElement, $0)] } ?? []) + (object?.children ?? [])
    }

    /// This shape, its elements, and theirs.
    var withElements: UnfoldFirstSequence<Shape> { sequence(first: self) { $0.element } }

    /// This shape and what is in its arrays and dictionaries, as far as anyone would look.
    var levels: [Shape] { Array(sequence(first: self) { $0.element ?? $0.object?.member }.prefix(8)) }

    /// Takes in the other's own values. What is inside the two is left to `merger`.
    func absorb(_ other: Shape, merger: inout ShapeMerger) {
        other.successor = self
        if tally[.array] == 0 {
            places = other.places
        } else if other.tally[.array] > 0 {
            if places?.count != other.places?.count { places = nil }
            for (own, theirs) in zip(places ?? [], other.places ?? []) { merger.add(theirs, to: own) }
        }
        tally.absorb(other.tally)
        vocabulary.absorb(other.vocabulary)
        evidence = other.evidence.take().flatMap { evidence?.merged(with: $0) }
        if let theirs = other.storedElement.take() {
            if let element { merger.add(theirs, to: element) } else { element = theirs }
        }
        if let theirs = other.storedObject.take() {
            if let object { merger.add(theirs, to: object) } else { object = theirs }
        }
    }
}
