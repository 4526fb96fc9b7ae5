/// How models have opened the objects of one run. An error's coding path is made from this, when it is asked for.
struct OpenedObjects {
    struct Opening: Equatable {
        let keyType: KeyType
        /// Nil if the keys are read as they are written.
        let naming: KeyNaming?

        static func == (left: Opening, right: Opening) -> Bool {
            left.keyType === right.keyType && left.naming === right.naming
        }
    }

    /// That of the large object whose members the run holds.
    var outer: Opening?
    private let events: Range<Int>
    /// By `slot(of:)`, as far as objects have been opened.
    private var keyTypes: [TypeCache.Reference<KeyType>?] = []
    private var namings: [KeyNaming?] = []

    init(among events: Range<Int>) {
        self.events = events
    }

    subscript(index: Int) -> Opening? {
        let slot = slot(of: index)
        guard slot < keyTypes.count, let keyType = keyTypes[slot] else { return nil }
        return Opening(keyType: keyType.object, naming: slot < namings.count ? namings[slot] : nil)
    }

    @inline(__always)
    mutating func open(_ index: Int, with keyType: KeyType, naming: KeyNaming?) throws(OutOfMemory) {
        let slot = slot(of: index)
        if slot >= keyTypes.count { try Self.extend(&keyTypes, to: slot, of: events.count / 2) }
        keyTypes[slot] = TypeCache.Reference(keyType)
        if naming != nil, slot >= namings.count { try Self.extend(&namings, to: slot, of: events.count / 2) }
        if slot < namings.count { namings[slot] = naming }
    }

    /// Says that the object's keys are data, as a dictionary's are, so that a path through it has them as written.
    mutating func takeKeysAsData(_ index: Int) {
        if slot(of: index) < keyTypes.count { keyTypes[slot(of: index)] = nil }
    }

    /// No object begins right after the opening of another, so half as many slots as events are enough.
    private func slot(of index: Int) -> Int { (index &- events.lowerBound) &>> 1 }

    @inline(never)
    private static func extend<Value>(_ values: inout [Value?], to slot: Int, of slotCount: Int) throws(OutOfMemory) {
        let count = max(slot + 1, min(slot * 8 + 64, slotCount))
        try OutOfMemory.check(count: count, stride: MemoryLayout<Value?>.stride)
        values += repeatElement(nil, count: count - values.count)
    }
}
