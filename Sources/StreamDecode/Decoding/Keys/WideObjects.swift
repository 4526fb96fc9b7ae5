/// Hash tables for the wide objects with plain keys that were searched last in a run.
///
/// All share one buffer, so no object costs an allocation. One that has lost its table gets another.
struct WideObjects: ~Copyable {
    /// It is valid until the next one is returned.
    struct Table {
        private(set) var object: Int = -1
        /// The indices of values, or 0. Under half are in use. Of two equal keys the first is met first.
        fileprivate var slots: BufferView<Int32> = .empty

        /// As `EventView.firstMember`, for a key with this hash.
        @inline(__always)
        func firstMember(in events: EventView, hash: Int, whereKey matches: (PaddedBytes) -> Bool) -> Int? {
            var slot = hash
            while case let index = Int(slots[slot & (slots.count &- 1)]), index != 0 {
                if matches(events.text(of: events.key(ofValueAt: index))) { return index }
                slot &+= 1
            }
            return nil
        }
    }

    /// Not private: debug builds of Swift 6.3 crash on that in a noncopyable type.
    struct Entry: BitwiseCopyable {
        var object: Int = -1
        /// Hashing pays only once a model has asked for more than a few keys.
        var searchesLeft: Int = 2
        var firstSlot: Int?
    }

    /// A narrower object is quicker to search from the front.
    static var minMembers: UInt32 { 13 }
    private static var entryCount: Int { 16 }
    private static var maxSlots: Int { 4096 }

    private let entries: GrowingBuffer<Entry> = GrowingBuffer(repeating: Entry(), count: entryCount)
    private var slots: GrowingBuffer<Int32> = GrowingBuffer(capacity: 128)

    /// Nil for an object's first few searches.
    mutating func table(forObjectAt object: Int, in events: EventView) -> Table? {
        let place = (object &* 0x9E37) &>> 12 & (Self.entryCount &- 1)
        if entries[place].object != object { entries[place] = Entry(object: object) }
        guard entries[place].searchesLeft == 0 else {
            entries[place].searchesLeft -= 1
            return nil
        }
        let count = MemberIndex.slotCount(for: Int(events[object].length))
        let first = entries[place].firstSlot ?? addTable(of: count, forObjectAt: object, in: events)
        entries[place].firstSlot = first
        return Table(object: object, slots: slots.elements.slice(first..<first + count))
    }

    /// Returns its first slot.
    private mutating func addTable(of count: Int, forObjectAt object: Int, in events: EventView) -> Int {
        if slots.count + count > Self.maxSlots {
            for place in 0..<Self.entryCount { entries[place].firstSlot = nil }
            slots.setCount(0)
        }
        slots.append(repeating: 0, count: count)
        let table = slots.elements.slice(slots.count - count..<slots.count)
        for index in events.children(ofValueAt: object) {
            var slot = KeyEnds(events.text(of: events.key(ofValueAt: index))).hash
            while table[slot & (count &- 1)] != 0 { slot &+= 1 }
            table[slot & (count &- 1)] = Int32(truncatingIfNeeded: index)
        }
        return slots.count - count
    }
}
