/// Numbers the names that a `KeyNaming` gives, so that each distinct key is converted once and then found by its bytes.
///
/// A table is bounded. Once it is full its owner starts another, and objects that are still open keep the old one.
final class KeyTable {
    /// The numbers of a key's names, from 1, with their ranks. The second number is 0 without `.ignoreCase`.
    struct Names: BitwiseCopyable {
        var listed: UInt16 = 0
        var listedRank: UInt16 = 0
        var folded: UInt16 = 0
        var foldedRank: UInt16 = 0
    }

    /// The most members, and the longest key, of an object that a table serves.
    static var maxMembers: Int { 512 }
    static var maxKeyBytes: Int { 256 }
    private static var maxKeys: Int { 2048 }

    let naming: KeyNaming
    @exclusivity(unchecked) private var written: ByteKeyedMap = ByteKeyedMap()
    @exclusivity(unchecked) private var wanted: ByteKeyedMap = ByteKeyedMap()
    private var numbers: [KeyName: UInt16] = [:]

    init(naming: KeyNaming) {
        self.naming = naming
    }

    var isFull: Bool { written.count + wanted.count >= Self.maxKeys }

    /// The names of a key in the file, or nil if it is not valid Unicode.
    @inline(__always)
    func names(ofWritten key: StringToken) -> Names? {
        written[KeyProbe(key.text)] ?? add(written: key)
    }

    /// The names under which to look for a model's key.
    func names(ofWanted key: KeyProbe) -> Names {
        wanted[key] ?? add(wanted: key)
    }

    /// The same, or nil if the key has not been asked for before.
    @inline(__always)
    func knownNames(ofWanted key: KeyEnds) -> Names? {
        wanted.names(hash: key.hash, matching: key.matches)
    }

    @inline(never)
    private func add(written key: StringToken) -> Names? {
        guard let text = key.string else { return nil }
        let ranked = naming.names(for: text, codingPath: [])
        var names = Names(listed: number(ranked[0].name), listedRank: UInt16(ranked[0].rank))
        if ranked.count > 1 { (names.folded, names.foldedRank) = (number(ranked[1].name), UInt16(ranked[1].rank)) }
        written.insert(names, for: KeyProbe(key.text))
        return names
    }

    @inline(never)
    private func add(wanted key: KeyProbe) -> Names {
        let isCached = !isFull && key.bytes.count <= Self.maxKeyBytes
        let found = naming.names(forWanted: String(decoding: key.bytes, as: UTF8.self))
            .map { isCached ? number($0) : numbers[$0] ?? 0 }
        let names = Names(listed: found[0], folded: found.count > 1 ? found[1] : 0)
        if isCached { wanted.insert(names, for: key) }
        return names
    }

    private func number(_ name: KeyName) -> UInt16 {
        if let number = numbers[name] { return number }
        let number = UInt16(numbers.count + 1)
        numbers[name] = number
        return number
    }
}

/// A hash table with open addressing that is searched with borrowed bytes. It is never more than half full.
private struct ByteKeyedMap: ~Copyable {
    private struct Slot: BitwiseCopyable {
        var textStart: Int32 = 0
        /// -1 in an empty slot.
        var length: Int32 = -1
        var names: KeyTable.Names = KeyTable.Names()
    }

    private var slots: GrowingBuffer<Slot> = GrowingBuffer(repeating: Slot(), count: 32)
    private var text: PaddedText = PaddedText(capacity: 256)
    private(set) var count: Int = 0

    subscript(key: KeyProbe) -> KeyTable.Names? {
        @inline(__always) get { names(hash: key.hash, matching: key.matches) }
    }

    @inline(__always)
    func names(hash: Int, matching: (PaddedBytes) -> Bool) -> KeyTable.Names? {
        var index = hash
        while true {
            let slot = slots[index & (slots.count &- 1)]
            if slot.length < 0 { return nil }
            if matching(key(in: slot)) { return slot.names }
            index &+= 1
        }
    }

    /// Adds a key that is not in the table.
    mutating func insert(_ names: KeyTable.Names, for key: KeyProbe) {
        count += 1
        if count * 2 > slots.count {
            let filled = slots.elements.filter { $0.length >= 0 }
            slots = GrowingBuffer(repeating: Slot(), count: slots.count * 2)
            for slot in filled { place(slot) }
        }
        text.append(key.bytes)
        place(Slot(textStart: Int32(text.count - key.bytes.count), length: Int32(key.bytes.count), names: names))
    }

    @inline(__always)
    private func key(in slot: Slot) -> PaddedBytes {
        PaddedBytes(text).slice(at: Int(slot.textStart), count: Int(slot.length))
    }

    private mutating func place(_ slot: Slot) {
        var index = KeyProbe(key(in: slot)).hash
        while slots[index & (slots.count - 1)].length >= 0 { index &+= 1 }
        slots[index & (slots.count - 1)] = slot
    }
}
