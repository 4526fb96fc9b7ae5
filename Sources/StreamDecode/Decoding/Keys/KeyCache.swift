/// Remembers which names a key has under one `KeyNaming`, so that `"airport_name"` is converted once and not in each
/// record. Once it is full its owner starts another, and objects that are still open keep the old one.
final class KeyCache {
    struct Name: BitwiseCopyable {
        let number: Int
        let rank: UInt16
        let isForMapper: Bool
    }

    /// The most members of an object that a cache serves. The keys of a wider one are data, and do not come again.
    static var maxMembers: Int { 512 }

    let naming: KeyNaming
    let numbers: KeyNumbers = KeyNumbers()
    /// Where the names of each key are in `names`: of the keys in the file, and of those that models ask for.
    @exclusivity(unchecked) private var written: KeyMap<Range<Int>> = KeyMap()
    @exclusivity(unchecked) private var wanted: KeyMap<Range<Int>> = KeyMap()
    @exclusivity(unchecked) private var names: GrowingBuffer<Name> = GrowingBuffer(capacity: 32)
    /// Roughly, in bytes: about 2,000 usual keys fill it.
    @exclusivity(unchecked) private var size: Int = 0

    init(naming: KeyNaming) {
        self.naming = naming
    }

    var isFull: Bool { size >= 512 << 10 }

    /// The names that a member answers to. They are valid until the next call, as are those below.
    @inline(__always)
    func names(ofMemberAt index: Int, in object: Node) throws -> BufferView<Name> {
        let events = object.context.events
        let range = try written[SearchKey(events.text(of: events.key(ofValueAt: index)))] ?? add(object.at(index))
        return names.elements.slice(range)
    }

    /// The names under which to look for a model's key, if it has been remembered.
    @inline(__always)
    func names(forWanted key: SearchKey) -> BufferView<Name>? {
        guard let range = wanted[key] else { return nil }
        return names.elements.slice(range)
    }

    func remember(wanted key: SearchKey) {
        guard !isFull else { return }
        let range = add(naming.names(forWanted: key.text), of: key)
        wanted.set(range, for: key)
    }

    private func add(_ member: Node) throws -> Range<Int> {
        let key = SearchKey(member.keyToken.text)
        let range = add(naming.names(for: try member.writtenKey(), codingPath: []), of: key)
        // A key that is not valid Unicode is an error or a repair each time that it is met.
        if member.keyToken.string != nil { written.set(range, for: key) }
        return range
    }

    private func add(_ ranked: [KeyName], of key: SearchKey) -> Range<Int> {
        size += 256 + key.count
        for name in ranked {
            names.append(Name(number: numbers.number(adding: name), rank: name.rank, isForMapper: name.isForMapper))
        }
        return names.count - ranked.count..<names.count
    }
}
