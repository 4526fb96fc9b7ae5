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
    // Making these anew would cost each snapshot as much as the document is long.
    private var openedObjects: OpenedObjects = OpenedObjects(among: 0..<0)
    private var places: Locator.Memory = Locator.Memory()
    private var keyIndexes: [Members.Identity: Growth<KeyIndex>] = [:]
    /// Innermost first.
    var removalsOfOpenChildren: [() -> Void] = []

    /// Gives a snapshot's run what earlier ones have worked out, for the length of `body`.
    func lend<Result>(to context: RunContext, openCount: Int, _ body: () throws -> Result) rethrows -> Result {
        func exchange() {
            swap(&openedObjects, &context.openedObjects)
            swap(&places, &context.locator.memory)
        }
        openedObjects.events = context.run.events
        exchange()
        defer {
            exchange()
            // The last events only stand in for the ends of what is open.
            places.forget(eventsFrom: context.run.events.count - openCount - 1)
        }
        return try body()
    }

    /// The index of an object's keys, to which each snapshot adds only the new ones. Nil if its open member is hidden.
    func keyIndex(of object: Node, naming: KeyNaming) throws -> KeyIndex? {
        let identity = Members.Identity(index: object.index, rules: naming.rules)
        let growth = keyIndexes[identity] ?? Growth(KeyIndex(naming: naming), nextIndex: object.children.index)
        keyIndexes[identity] = growth
        guard growth.closedCount <= object.event.length else { return nil }
        // The last member may have grown, so the search goes on from its start.
        var rest = object.context.events.siblings(
            from: growth.nextIndex, count: Int(object.event.length) - max(growth.closedCount - 1, 0), hasKeys: true)
        if growth.closedCount > 0 { _ = rest.next() }
        for index in rest {
            if growth.closedCount.nonzeroBitCount == 1 {
                try object.checkMemory(
                    count: 2 * growth.closedCount, stride: KeyNumbers.bytesPerName * naming.namesPerKey)
            }
            try growth.value.add(object.at(index), at: index, in: object.codingPath)
            (growth.closedCount, growth.nextIndex) = (growth.closedCount + 1, index)
        }
        return growth.value
    }

    /// From the outside in, so that each collection is changed in place unless the user still holds it.
    func removeOpenChildren() {
        while let remove = removalsOfOpenChildren.popLast() { remove() }
    }
}
