/// What one snapshot leaves for the next: the values that have closed, and the collections that are growing.
final class BuiltValues {
    /// One way of reading one value.
    struct Key: Hashable {
        private let index: Int
        private let decoder: ObjectIdentifier
        private let model: ObjectIdentifier?
        /// The rest of an object shrinks when the tag of an enum beside it arrives.
        private let takenCount: Int?
        private let rules: (leniency: LenientRules, inner: LenientRules, facts: PlaceFacts, dateStrategy: Int?)

        init(_ node: Node, by decoder: AnyTypeDecoder) {
            let node = node.settled.removing(.isWatched)
            (self.index, self.decoder) = (node.index, ObjectIdentifier(decoder))
            self.takenCount = node.takenKeys.map { $0.isAll ? .max : $0.keys.count }
            self.model = node.modelDecoder.map(ObjectIdentifier.init)
            self.rules = (node.leniency, node.innerLeniency, node.facts, node.session.mapperDateStrategy?.number)
        }

        static func == (one: Key, other: Key) -> Bool {
            one.index == other.index && one.decoder == other.decoder && one.model == other.model
                && one.rules == other.rules && one.takenCount == other.takenCount
        }

        func hash(into hasher: inout Hasher) { hasher.combine(index) }
    }

    /// A collection with its children that have closed, and during a snapshot with the open one.
    final class Growth<Value> {
        typealias Undo = (inout Value) -> Void

        var value: Value
        var closedCount: Int = 0
        var nextIndex: Int
        var undo: Undo?

        init(_ value: Value, nextIndex: Int) {
            (self.value, self.nextIndex) = (value, nextIndex)
        }

        func removeOpenChild() { undo.take()?(&value) }
    }

    var closed: [Key: Any] = [:]
    var growths: [Key: AnyObject] = [:]
    /// The containers that some snapshot has seen open, whose children may therefore have been built.
    var onceOpen: Set<Int> = []
    /// Making these anew would cost each snapshot as much as the document is long.
    var openedObjects: OpenedObjects = OpenedObjects(among: 0..<0)
    /// Innermost first.
    var removalsOfOpenChildren: [() -> Void] = []

    /// From the outside in, so that each collection is changed in place unless the user still holds it.
    func removeOpenChildren() {
        while let remove = removalsOfOpenChildren.popLast() { remove() }
    }
}
