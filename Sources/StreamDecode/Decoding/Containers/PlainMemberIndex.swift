/// A wide object with plain keys. They are hashed only once the model has asked for more than a few of them.
final class PlainMemberIndex: MemberIndex {
    @exclusivity(unchecked) private var searchesLeft: Int = 3
    /// The indices of values, or 0. Fewer than half are in use. Of two equal keys the first is met first.
    @exclusivity(unchecked) private var slots: GrowingBuffer<Int32> = GrowingBuffer(capacity: 0)

    override func position(of key: KeyProbe, in object: Node) -> Int {
        let position = position(of: key.ends, in: object, matching: key.matches)
        return position >= 0 ? position : object.positionOfEquivalentKey(key)
    }

    override func position(ofShort key: KeyEnds, in object: Node) -> Int? {
        position(of: key, in: object, matching: key.matches)
    }

    @inline(__always)
    private func position(of key: KeyEnds, in object: Node, matching: (PaddedBytes) -> Bool) -> Int {
        searchesLeft &-= 1
        if searchesLeft > 0 { return object.positionOfKey(matching: matching) }
        if searchesLeft == 0 { hashKeys(of: object) }
        let events = object.scope.events
        var slot = key.hash
        while case let index = Int(slots[slot & (slots.count &- 1)]), index != 0 {
            if matching(events.text(of: events.key(ofValueAt: index))) { return index }
            slot &+= 1
        }
        return Members.absent
    }

    private func hashKeys(of object: Node) {
        let events = object.scope.events
        let slots = GrowingBuffer<Int32>(repeating: 0, count: Self.slotCount(for: Int(object.event.length)))
        for index in object.children {
            var slot = KeyEnds(events.text(of: events.key(ofValueAt: index))).hash
            while slots[slot & (slots.count &- 1)] != 0 { slot &+= 1 }
            slots[slot & (slots.count &- 1)] = Int32(truncatingIfNeeded: index)
        }
        self.slots = slots
    }

    override func names(in object: Node) -> [String] {
        var seen: Set<String> = []
        return object.children.compactMap { object.at($0).keyToken.string }.filter { seen.insert($0).inserted }
    }
}
