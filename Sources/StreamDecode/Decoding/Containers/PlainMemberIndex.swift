/// A wide object with plain keys. They are hashed only once the model has asked for more than a few of them.
final class PlainMemberIndex: MemberIndex {
    @exclusivity(unchecked) private var searchesLeft: Int = 3
    /// The indices of keys, or 0. Fewer than half are in use. Of two equal keys the first is met first.
    @exclusivity(unchecked) private var slots: GrowingBuffer<Int32> = GrowingBuffer(capacity: 0)

    override func position(of key: KeyProbe, in object: Node) -> Int {
        guard key.bytes.allSatisfy({ $0 < 0x80 }) else { return object.positionOfPlainKey(key) }
        return position(of: key.ends, in: object) { key.matches(padded: $0) }
    }

    override func position(ofShort key: KeyEnds, in object: Node) -> Int? {
        position(of: key, in: object) { key.matches(padded: $0) }
    }

    @inline(__always)
    private func position(of key: KeyEnds, in object: Node, matching: (UnsafePointer<UInt8>) -> Bool) -> Int {
        searchesLeft &-= 1
        if searchesLeft > 0 { return object.positionOfKey(count: key.count, matching: matching) }
        if searchesLeft == 0 { hashKeys(of: object) }
        let (events, text) = (object.scope.events, object.scope.text)
        var slot = key.hash
        while case let index = Int(slots.start[slot & (slots.count &- 1)]), index != 0 {
            if Int(events[index].length) == key.count, matching(text.token(events[index]).start) { return index &+ 1 }
            slot &+= 1
        }
        return Members.absent
    }

    private func hashKeys(of object: Node) {
        let (events, text) = (object.scope.events, object.scope.text)
        let slots = GrowingBuffer<Int32>(repeating: 0, count: Self.slotCount(for: Int(object.event.length)))
        var index = object.index &+ 1
        while events[index].kind == .key {
            var slot = KeyEnds(padded: text.token(events[index]).start, count: Int(events[index].length)).hash
            while slots.start[slot & (slots.count &- 1)] != 0 { slot &+= 1 }
            slots.start[slot & (slots.count &- 1)] = Int32(truncatingIfNeeded: index)
            index &+= 1 &+ Int(events[index &+ 1].span)
        }
        self.slots = slots
    }

    override func names(in object: Node) -> [String] {
        var seen: Set<String> = []
        return object.keyIndices.compactMap { object.at($0).token.text.string }.filter { seen.insert($0).inserted }
    }
}
