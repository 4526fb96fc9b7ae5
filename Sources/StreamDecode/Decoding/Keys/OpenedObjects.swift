/// How models have opened the objects of one run. An error's coding path is made from this, when it is asked for.
struct OpenedObjects: ~Copyable {
    /// Empty for an object that has not been opened, or whose keys are data.
    struct Opening: Equatable {
        var keyType: TypeCache.Reference<KeyType>?
        /// Nil if the keys are read as they are written.
        var naming: KeyNaming?

        static func == (left: Opening, right: Opening) -> Bool {
            left.keyType == right.keyType && left.naming === right.naming
        }
    }

    /// The opening of the large object whose members the run holds.
    var outer: Opening = Opening()
    /// The events of the run. A growing document may move their end.
    var events: Range<Int>
    // These two buffers are indexed by `slot(of:)`, and reach only as far as objects have been opened.
    private var keyTypes: GrowingBuffer<TypeCache.Reference<KeyType>?> = GrowingBuffer()
    /// An index into `namings`, or -1.
    private var namingIndices: GrowingBuffer<Int32> = GrowingBuffer()
    private var namings: [KeyNaming] = []

    init(among events: Range<Int>) {
        self.events = events
    }

    subscript(index: Int) -> Opening {
        let slot = slot(of: index)
        let naming = slot < namingIndices.count && namingIndices[slot] >= 0 ? namings[Int(namingIndices[slot])] : nil
        return Opening(keyType: slot < keyTypes.count ? keyTypes[slot] : nil, naming: naming)
    }

    mutating func open(_ index: Int, with keyType: KeyType, naming: KeyNaming?) throws(OutOfMemory) {
        let slot = slot(of: index)
        if slot >= keyTypes.count { try keyTypes.extend(past: slot, of: events.count / 2, with: nil) }
        keyTypes[slot] = TypeCache.Reference(keyType)
        if naming != nil || slot < namingIndices.count { try note(naming, in: slot) }
    }

    /// Says that the object's keys are data, as a dictionary's are, so that a path through it has them as written.
    mutating func takeKeysAsData(_ index: Int) {
        if slot(of: index) < keyTypes.count { keyTypes[slot(of: index)] = nil }
    }

    /// No object begins right after the opening of another, so half as many slots as events are enough.
    private func slot(of index: Int) -> Int { (index &- events.lowerBound) &>> 1 }

    @inline(never)
    private mutating func note(_ naming: KeyNaming?, in slot: Int) throws(OutOfMemory) {
        if slot >= namingIndices.count { try namingIndices.extend(past: slot, of: events.count / 2, with: -1) }
        if let naming, !namings.contains(where: { $0 === naming }) { namings.append(naming) }
        namingIndices[slot] = Int32(namings.lastIndex { $0 === naming } ?? -1)
    }
}

extension GrowingBuffer {
    /// Reserves all the slots at once, which saves copying, but touches only the memory of those that are near.
    @inline(never)
    fileprivate mutating func extend(past slot: Int, of slotCount: Int, with blank: Element) throws(OutOfMemory) {
        try reserve(slotCount - count)
        append(repeating: blank, count: min(slot + 256, slotCount) - count)
    }
}

/// A `CodingKey` type that a model opens objects with.
class KeyType: TypeCache.Entry {
    /// False for `DynamicKey`, whose keys are data.
    final let appliesRules: Bool
    /// Whether it has a fixed set of keys.
    final let isEnum: Bool
    private let type: any CodingKey.Type

    init(_ type: any CodingKey.Type) {
        (self.type, self.isEnum) = (type, TypeKind.isEnum(type))
        self.appliesRules = type != DynamicKey.self
    }

    final func key(named name: String) -> any CodingKey {
        type.init(stringValue: name) ?? DynamicKey(name)
    }

    final func hasKey(named name: String) -> Bool { type.init(stringValue: name) != nil }

    /// The first of a member's names that the type has a key for.
    final func key(among names: [KeyName]) -> any CodingKey {
        for name in names where !name.isFolded {
            if let key = type.init(stringValue: name.text) { return key }
        }
        return DynamicKey(names[0].text)
    }
}
