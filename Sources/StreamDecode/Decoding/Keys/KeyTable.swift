/// The hash table under every index of keys.
///
/// It holds only numbers, such as the index of a member. Its owner knows which key a number stands for, and so does
/// the comparing.
struct KeyTable: ~Copyable {
    /// Not private: debug builds of Swift 6.3 crash on that in a noncopyable type.
    struct Slot: BitwiseCopyable {
        var hash: UInt32 = 0
        /// The entry plus 1, or 0 in a free slot.
        var mark: UInt32 = 0
    }

    /// Their count is a power of two, and a quarter of them at least are free.
    private var slots: GrowingBuffer<Slot> = GrowingBuffer()

    func entry(withHash hash: UInt32, where matches: (Int) -> Bool) -> Int? {
        guard slots.count > 0 else { return nil }
        var position = Int(hash)
        while case let slot = slots[position & (slots.count &- 1)], slot.mark != 0 {
            if slot.hash == hash, matches(Int(slot.mark) &- 1) { return Int(slot.mark) &- 1 }
            position &+= 1
        }
        return nil
    }

    /// Adds an entry, which must be greater than all before it.
    mutating func append(_ entry: Int, withHash hash: UInt32) {
        if entry * 4 >= slots.count * 3 {
            var old = GrowingBuffer(repeating: Slot(), count: max(slots.count * 2, 32))
            swap(&old, &slots)
            for index in 0..<old.count where old[index].mark != 0 { Self.place(old[index], in: slots.elements) }
        }
        Self.place(Slot(hash: hash, mark: UInt32(entry + 1)), in: slots.elements)
    }

    /// Replaces all the entries. Of two with equal keys, the earlier is found.
    mutating func fill(with entries: EventView.Siblings, hash: (Int) -> UInt32) {
        slots.setCount(0)
        slots.append(repeating: Slot(), count: 2 &<< (Int.bitWidth &- entries.count.leadingZeroBitCount))
        let slots = slots.elements
        for entry in entries {
            Self.place(Slot(hash: hash(entry), mark: UInt32(truncatingIfNeeded: entry &+ 1)), in: slots)
        }
    }

    private static func place(_ slot: Slot, in slots: BufferView<Slot>) {
        var position = Int(slot.hash)
        while slots[position & (slots.count &- 1)].mark != 0 { position &+= 1 }
        slots[position & (slots.count &- 1)] = slot
    }
}

/// A dictionary that is searched with a `SearchKey`, so that a look-up makes no `String`. Its owner bounds its size.
struct KeyMap<Value>: ~Copyable {
    private var table: KeyTable = KeyTable()
    /// All the keys, one after another.
    private var text: PaddedText = PaddedText(capacity: 256)
    private var keys: GrowingBuffer<(start: Int, count: Int, head: UInt64, tail: UInt64)> = GrowingBuffer(capacity: 16)
    private var values: [Value] = []

    var count: Int { keys.count }

    subscript(key: SearchKey) -> Value? {
        @inline(__always) get { entry(for: key).map { values[$0] } }
    }

    mutating func set(_ value: Value, for key: SearchKey) {
        if let entry = entry(for: key) { return values[entry] = value }
        table.append(keys.count, withHash: key.hash)
        keys.append((text.count, key.count, key.head, key.tail))
        key.withBytes { text.append($0) }
        values.append(value)
    }

    @inline(__always)
    private func entry(for key: SearchKey) -> Int? {
        table.entry(withHash: key.hash) { entry in
            let (start, count, head, tail) = keys[entry]
            guard (count, head, tail) == (key.count, key.head, key.tail) else { return false }
            return key.longText == nil || key.matches(PaddedBytes(text).slice(at: start, count: count))
        }
    }
}
