/// The hash table under every index of keys.
///
/// It holds only numbers, such as the index of a member. Its owner knows which key a number stands for, and so does
/// the comparing. Of two entries with equal keys the earlier is found, as long as the table has not grown.
struct KeyTable: ~Copyable {
    /// Each is a hash above its entry plus 1, or 0 if it is free. Their count is a power of two.
    private var slots: GrowingBuffer<UInt64> = GrowingBuffer(repeating: 0, count: 16)
    private(set) var count: Int = 0

    @inline(__always)
    func entry(withHash hash: UInt32, where matches: (Int) -> Bool) -> Int? {
        var position = Int(hash)
        while case let slot = slots[position & (slots.count &- 1)], slot != 0 {
            let entry = Int(UInt32(truncatingIfNeeded: slot)) &- 1
            if slot &>> 32 == hash, matches(entry) { return entry }
            position &+= 1
        }
        return nil
    }

    @inline(__always)
    mutating func add(_ entry: Int, withHash hash: UInt32) {
        count &+= 1
        if count &* 4 > slots.count &* 3 { grow() }
        place(UInt64(hash) &<< 32 | UInt64(truncatingIfNeeded: entry &+ 1))
    }

    /// Empties the table, and leaves it room for `capacity` entries without growing.
    mutating func reset(capacity: Int) {
        count = 0
        slots.setCount(0)
        slots.append(repeating: 0, count: 2 &<< (Int.bitWidth &- capacity.leadingZeroBitCount))
    }

    private mutating func grow() {
        var old = GrowingBuffer<UInt64>(repeating: 0, count: slots.count * 2)
        swap(&old, &slots)
        for index in 0..<old.count where old[index] != 0 { place(old[index]) }
    }

    @inline(__always)
    private func place(_ slot: UInt64) {
        var position = Int(truncatingIfNeeded: slot &>> 32)
        while slots[position & (slots.count &- 1)] != 0 { position &+= 1 }
        slots[position & (slots.count &- 1)] = slot
    }
}
